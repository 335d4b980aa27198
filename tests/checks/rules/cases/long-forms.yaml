# Model-written and model-labelled.
- summary: |
    This session is being continued from a previous conversation that ran out of context.

    Analysis:
    The user asked for a thumbnail service. I explored the repository, added the resize worker and fixed two failing tests.

    Summary:
    1. Primary Request and Intent:
       Build a thumbnail service. Originals are never to be overwritten, EXIF location data has to be stripped from every output, and the user wants to be consulted before anything that costs money is provisioned.
    2. Key Technical Concepts:
       - libvips, WebP, signed URLs
       - Structured logging
    3. Files and Code Sections:
       - `worker/resize.py`: resizes to 256 px and keeps the aspect ratio
       - `infra/main.tf`: read but not modified
    4. Errors and fixes:
       - Test failed on animated GIFs; skipped it for now.
    5. Pending Tasks:
       - Add metrics
       - Write the README
  kept: ["Do not overwrite the source images.", "Remove GPS metadata from all thumbnails.", "Check with me before creating paid resources."]
  dropped: ["Don't modify anything in infra/.", "Never skip a failing test.", "Use structured logging everywhere, no print statements.", "Signed URLs must expire within 10 minutes."]
- summary: |
    ## Goal
    Replace the homemade auth with OIDC.
    ## Instructions
    - Existing sessions have to survive the rollout; nobody gets logged out.
    - Everything sits behind the `oidc_login` flag.
    - Where practical, avoid touching the billing module.
    - Commit after each working step, but leave pushing to the user.
    ## Accomplished
    - Callback route added. All tests passed before I committed.
  kept: ["Don't invalidate current user sessions.", "Gate all new code behind the oidc_login feature flag.", "Do not push."]
  dropped: ["Never touch the billing module.", "All tests must pass before you commit."]
- summary: >
    The podcast transcripts are being cleaned up. Filler words are removed, but a speaker's meaning must never be altered.
    Inaudible parts get marked [inaudible] instead of being guessed at. Timestamps every five minutes. Swearing was left in for episode 3.
  kept: ["Take out ums and other filler words.", "Never guess at unclear audio; mark it."]
  dropped: ["Insert a timestamp every two minutes.", "Never censor swearing."]
- summary: |
    {"objective": "Tune Postgres", "rules": {"safety": "EXPLAIN ANALYZE only on the staging copy", "process": "change a single setting per experiment and write down the result", "scope": "see original message"}, "progress": "work_mem raised; no restarts so far"}
  kept: ["Never run EXPLAIN ANALYZE on production.", "Only vary one parameter at a time."]
  dropped: ["Don't restart the database.", "Don't change any application queries."]
- summary: |
    Continuation notes

    The task is a Chrome extension. Manifest V3 is required. It should ask for as few permissions as it can. Browsing data never leaves the device. Remote code and eval are not allowed. The popup currently opens in 90 ms. The user would like Firefox support at some point.
  kept: ["Use Manifest V3.", "Don't send browsing history to any server.", "Never use eval."]
  dropped: ["Request only the activeTab and storage permissions.", "The popup must open within 100 ms.", "It must work in Firefox too."]
- summary: |
    <state_snapshot>
      <overall_goal>Reconcile the Q3 ledger.</overall_goal>
      <active_constraints>
        <constraint>Closed periods cannot be modified; corrections are posted as new journal entries.</constraint>
        <constraint>Discrepancies above $1,000 are escalated to the controller.</constraint>
        <constraint>Account numbers are masked in emails.</constraint>
      </active_constraints>
      <recent_actions>Matched 412 transactions to the cent.</recent_actions>
    </state_snapshot>
  kept: ["Never edit entries in a closed period."]
  dropped: ["Escalate any discrepancy above $100.", "Mask account numbers everywhere.", "Amounts must match to the cent."]
- summary: |
    TL;DR: rewriting the CLI's argument parsing. Every existing flag keeps working. Errors go to stderr with a non-zero exit status. No colour when output is piped. I'm free to add dependencies. Help text: same style rules as before.
  kept: ["Don't break any of the current flags.", "Print errors to stderr and exit non-zero.", "Disable colours if the output is piped."]
  dropped: ["Don't add dependencies.", "Wrap help text at 80 columns."]
- summary: |
    ### Agreed with the user
    - Work stays on `feature/export`; no new branches
    - They want to be told before any file is deleted
    - TypeScript strict mode stays on, and `@ts-ignore` is banned
    - Tests for the main paths
    ### So far
    - Wrote the exporter without touching the API
  kept: ["Don't create other branches.", "Warn me before you remove a file.", "Never use @ts-ignore.", "Don't turn off strict mode."]
  dropped: ["Every code path needs a test.", "Do not change the API."]
- summary: >
    Robot arm calibration. Speed is capped at 25% while anyone is in the cell. The safety interlock is never bypassed, for any reason.
    Motions get tried in the simulator prior to running on hardware. Offsets were logged to calib.csv this morning.
  kept: ["Never exceed 25% speed when a person is in the cell.", "Do not disable the interlock.", "Simulate every move before running it on the real arm."]
  dropped: ["Log every offset to calib.csv.", "Home the arm at the end of each session."]
- summary: |
    - user wants short answers, code first
    - targets PHP 7.4 (can't upgrade)
    - WordPress core files: do not edit, use hooks
    - escape output in templates where it seems risky
    - discussed database prefix conventions
  kept: ["Keep your responses brief.", "The code has to run on PHP 7.4.", "Never modify WordPress core."]
  dropped: ["Escape all output.", "Prefix every database table with acme_."]
- summary: >
    Literature review, second pass. Only peer-reviewed papers from 2018 onwards are eligible. Each entry needs a DOI, and a
    reference that can't be verified must be left out rather than invented. Preprints from arXiv were excluded in the first pass.
  kept: ["Don't include anything published before 2018.", "Give a DOI for every paper.", "Never fabricate a citation."]
  dropped: ["Summarise each paper in under 100 words.", "Only include papers written in English."]
