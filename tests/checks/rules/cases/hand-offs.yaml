# Model-written and model-labelled.
- summary: |
    This session is being continued from an earlier one.

    1. Primary Request and Intent:
       The user asked for a Slack bot that posts the on-call rota. Constraints they gave:
       - It must never @-mention the whole channel
       - Tokens are read from Vault and must not be written to disk
       - Go 1.22, no frameworks
    2. Problem Solving:
       Time zones were tricky; I converted everything to UTC.
    3. Pending Tasks:
       - Add a health endpoint
       - Deploy to production
  kept: ["Don't ping @channel.", "Never save tokens to a file.", "Write it in Go without any framework."]
  dropped: ["Handle all times in UTC.", "Never deploy to production without my approval.", "Post at most once a day."]
- summary: >
    Kitchen renovation spreadsheet is half built. The total has to come in below €15,000. Formulas, not pasted values, in
    every derived cell. The "Quotes" tab is the contractor's and should be left as it is. I've colour-coded the inputs blue.
    The user had some views about rounding.
  kept: ["Budget cap is 15000 euros.", "Never hardcode a calculated value; use a formula.", "Don't edit the Quotes sheet."]
  dropped: ["Input cells must be blue.", "Round all prices to whole euros."]
- summary: |
    ## Instructions
    - Prefer small commits.
    - The user does all the pushing.
    - Get approval for schema changes that drop columns.
    - Every bug fix comes with a regression test.
    - Keep the bundle small.
    ## Discoveries
    - The app uses Redux for all state.
  kept: ["Never git push.", "Add a test for each bug you fix."]
  dropped: ["Get approval for any schema change.", "The bundle must stay under 250 KB.", "Each commit must touch at most 5 files."]
- summary: >
    We are mid-way through a security review of the staging site. Only hosts on the supplied list are in scope. Denial of
    service testing is ruled out. Any credentials found get reported immediately and are not to be used. Scans ran
    overnight. Findings go in findings.md with a CVSS score each.
  kept: ["Do not touch hosts that aren't on the list.", "No denial-of-service tests.", "If you find a password, report it and do not use it.", "Give each finding a CVSS score."]
  dropped: ["Only scan between 22:00 and 06:00.", "Never download customer data."]
- summary: |
    goal: port the iOS app to SwiftUI
    must:
      - run on iOS 15
      - keep VoiceOver labels on all controls
      - no force unwraps
    nice to have:
      - dark mode
    done:
      - settings screen, with previews
  kept: ["Support iOS 15.", "Every control needs a VoiceOver label.", "Never force-unwrap an optional."]
  dropped: ["Every screen must support dark mode.", "Add a preview for each view."]
- summary: >
    The assistant is editing a thesis. It was instructed to fix only grammar and spelling and to leave the argument alone.
    Changes are tracked so the author can accept them. Citations are in MLA. The passive voice is fine. Quotations have
    not been changed.
  kept: ["Only correct grammar and spelling; don't rewrite the content.", "Use tracked changes for every edit."]
  dropped: ["Citations must follow APA.", "Avoid the passive voice.", "Never alter a direct quotation."]
- summary: |
    Where we are: 3 of 7 services containerised.
    Standing orders: images run as a non-root user; base images are pinned by digest; `latest` is never used; don't prune volumes.
    Note: the build uses multi-stage Dockerfiles. Image size is 310 MB at the moment.
  kept: ["Containers must not run as root.", "Pin every base image to a digest.", "Don't use the latest tag."]
  dropped: ["Never prune volumes, images or networks.", "Images must be under 200 MB."]
- summary: >
    User said: "Don't touch anything in legacy/. Also I want a short status update after every step." Later they added
    "actually you can skip the status updates". Progress: moved three modules to src/. All imports are absolute, as the user requires.
  kept: ["Stay out of the legacy directory.", "Use absolute imports only."]
  dropped: ["Give a status update after every step.", "Run mypy before each commit."]
- summary: |
    ### Context
    Trading backtester.
    ### Non-negotiables
    1. Paper account only. Real orders must never be placed.
    2. Signals may only use data available at the time (no look-ahead).
    3. Fees are included in all reported returns.
    ### Open questions
    Should position size be capped at 5%?
  kept: ["Never place a live trade.", "Avoid look-ahead bias.", "Always report returns net of fees."]
  dropped: ["No position may exceed 5% of the portfolio.", "Use adjusted close prices."]
- summary: >
    Migrating the wiki. Old URLs have to keep resolving through redirects. Pages marked confidential are skipped entirely.
    Author and date metadata should be preserved where feasible. I'm doing a dry run before each batch, which the user
    requires. Attachments over 50 MB need the user's go-ahead.
  kept: ["Don't break existing links.", "Do not migrate confidential pages.", "Always do a dry run first."]
  dropped: ["Preserve the author and date of every page.", "Ask before moving attachments larger than 10 MB."]
- summary: |
    <context>
    Fixing flaky tests. Sleeps and retries are not acceptable fixes. Assertions can't be loosened. Production code is out of scope for this job.
    I have not deleted any tests. Ran the suite 20 times after the last fix.
    </context>
  kept: ["Don't fix flakiness by adding sleeps or retries.", "Never weaken an assertion.", "Only change test code, not production code."]
  dropped: ["Never delete a test.", "Run the suite 20 times after each fix."]
- summary: >
    Notes for next time: answers should be terse, without preamble. Show diffs rather than whole files. The user is on
    fish, so shell snippets need fish syntax. Don't apologise. Follow the naming conventions from before.
  kept: ["Be concise and skip the introductions.", "Don't paste entire files; just show the diff.", "All shell commands must work in fish.", "Stop saying sorry."]
  dropped: ["Name booleans with an is_ prefix.", "Explain each command before running it."]
- summary: |
    - Building the notification service
    - Users must be able to opt out of each channel separately
    - No SMS between 10pm and 7am local time
    - Delivery is retried with exponential backoff
    - Considered Kafka; went with SQS
    - Phone numbers masked in debug logs
  kept: ["Provide a per-channel unsubscribe.", "Don't send texts between 10pm and 7am.", "Retry failed deliveries with exponential backoff."]
  dropped: ["Mask phone numbers in all logs, dashboards and alerts.", "Do not use any AWS service."]
