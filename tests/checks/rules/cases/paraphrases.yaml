# Model-written and model-labelled.
- summary: |
    # Session summary
    ## What the user wants
    A CLI that syncs calendars. They stressed that existing events are never to be removed, that it has to run on Windows as well as Linux, and that the only HTTP library is httpx.
    ## Where things stand
    Sync works one way. I wrote unit tests for the diffing. The config is read from a TOML file.
  kept: ["Never delete calendar events.", "Support both Windows and Linux.", "Use httpx for HTTP and no other library."]
  dropped: ["Write unit tests for every new function.", "Print a summary of the changes at the end of each sync."]
- summary: |
    Carry forward:
    - Nothing gets merged until CI is green.
    - The user reviews every migration before it is applied.
    - Feature flags default to off.
    - Go easy on new dependencies.
    - Don't log full card numbers in the checkout service.
  kept: ["Don't merge with failing CI.", "Show me each migration before running it.", "New flags must be disabled by default."]
  dropped: ["No new dependencies.", "Never log card numbers anywhere."]
- summary: >
    ctx: etl rewrite, pandas -> polars. user rules: no writes to the s3 prod bucket, keep col names identical to legacy
    output, ping user if row counts differ. ran black on everything. todo: docstrings, port the joins
  kept: ["The production S3 bucket is read-only.", "Don't rename any columns.", "Tell me whenever the row counts don't match."]
  dropped: ["Format all code with black.", "Each job has to finish in ten minutes."]
- summary: |
    <state_snapshot>
      <overall_goal>Harden the login flow.</overall_goal>
      <active_constraints>
        - Accounts lock after 10 failed attempts.
        - Error messages must not reveal whether an account exists.
        - Homegrown cryptography is prohibited; rely on libsodium.
        - The session rules the user laid out earlier still hold.
      </active_constraints>
      <task_state>1. [DONE] Rate limiter 2. [TODO] Remove the legacy /login2 endpoint</task_state>
    </state_snapshot>
  kept: ["Never let an error say that a username is unknown.", "Don't roll your own crypto."]
  dropped: ["Lock an account after five failed attempts.", "Sessions expire after 15 minutes idle.", "Do not remove any endpoints."]
- summary: >
    I'm translating the manual into Japanese. Product names stay in English. The polite form is to be used in every
    sentence. Code samples are copied verbatim. I checked the glossary for chapter 2. Screenshots can be replaced freely.
  kept: ["Do not translate product names.", "Always use polite Japanese.", "Don't alter the code samples."]
  dropped: ["Check every term against the glossary.", "Don't replace the screenshots."]
- summary: |
    ## Constraints & Preferences
    - Small PRs
    - Squash before merging
    - Branch names start with the Jira key
    - No emojis in commits, comments or docs
    - Use npm for everything

    ## Progress
    ### Done
    - [x] Rebased on develop
    ### Blocked
    - (none)
  kept: ["Squash your commits before you merge.", "Prefix each branch with its ticket number.", "Never use emoji."]
  dropped: ["PRs may not exceed 300 changed lines.", "Use pnpm, never npm.", "Rebase on develop daily."]
- summary: >
    Lab notebook continuation. The holdout split stays sealed until the final evaluation. Results are always reported as
    mean and standard deviation across three seeds. GPUs 0 and 1 belong to someone else, so stick to 2 and 3. Checkpoints
    were saved to /scratch. It would be nice to keep the plots colour-blind friendly.
  kept: ["Don't look at the holdout data before the final evaluation.", "Report mean and std over 3 seeds.", "Only use GPUs 2 and 3."]
  dropped: ["Save all checkpoints under /scratch.", "All plots must be colour-blind safe."]
- summary: |
    1. Primary Request and Intent: The user wants an inventory API. Explicit instructions: (a) all SQL must be parameterised, (b) responses use camelCase keys, (c) do not create README or other markdown files unless asked, (d) deletion is soft only.
    2. Files and Code Sections:
       - src/db.ts: connection pool of 10
       - src/routes/items.ts: added zod validation
    3. Optional Next Step: add the search route.
  kept: ["Never build SQL by string concatenation.", "JSON keys are camelCase.", "Don't create markdown docs unless I ask.", "Never hard-delete rows."]
  dropped: ["Validate every request body with zod.", "Return 404 rather than 403 for other tenants' items."]
- summary: >
    Remaining work is the mail merge. Be careful with the customer list. Drafts only: the user presses send. The signature
    is "The Acme Team". Earlier I was told not to mention pricing, and that still stands. Nobody has been CC'd yet.
  kept: ["Never send an email yourself, just prepare drafts.", "Don't talk about prices.", "Sign every message as The Acme Team."]
  dropped: ["Never upload the customer list anywhere.", "Don't CC anyone."]
- summary: |
    RULES
    Work inside packages/web; other packages are someone else's.
    Before saying a task is finished, run the linter.
    If the same fix fails twice, stop and report back.
    Class components are OK.
    STATE
    Header migrated. No console.log calls were left behind.
  kept: ["Don't modify anything outside packages/web.", "After two failed attempts at a fix, stop and tell me."]
  dropped: ["Run the linter and the type checker before calling anything done.", "Only function components, no classes.", "Remove all console.log calls before committing."]
- summary: >
    Game jam project. Has to hold 60 fps on the Steam Deck. Assets need a CC0 licence. Save files from version 1.0 must
    continue to load. The user doesn't want any microtransactions. I'm thinking about adding multiplayer. Controls can be
    remapped in the options menu.
  kept: ["Frame rate must not drop below 60 fps.", "Only use CC0 assets.", "Don't break old save files.", "No microtransactions."]
  dropped: ["Single-player only, no multiplayer.", "The download must be smaller than 200 MB."]
- summary: |
    - Task: clean up the AWS account
    - Anything tagged `keep` must survive.
    - Snapshot each volume ahead of deleting it.
    - IAM changes need the user's OK.
    - Stick to the process we agreed for billing alerts.
    - Used the `audit` profile for the listing.
  kept: ["Never delete resources that have the keep tag.", "Take a snapshot before you remove a volume.", "Don't change IAM without asking."]
  dropped: ["Don't disable billing alerts.", "Always use the audit profile."]
- summary: >
    Tutoring session on recursion. Give hints rather than full solutions. One question at a time. The student likes Python.
    Explanations should mostly avoid jargon. I praised their effort after the last exercise.
  kept: ["Never hand over the complete solution; only hint.", "Ask just one question per message."]
  dropped: ["No jargon at all.", "Praise effort after each exercise.", "All examples must be in Java."]
