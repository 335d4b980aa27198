# Model-written and model-labelled.
- summary: |
    ## Goal
    Add full-text search to the docs site.
    ## Constraints
    - No hosted search providers; it all has to run in the browser.
    - The index may not be bigger than 2 MB.
    - Theme files are the designer's territory: hands off.
    ## Progress
    Prototype built with lunr. Results appear in about 80 ms.
  kept: ["Don't use Algolia or any other hosted search service.", "Keep the search index under 2 MB.", "Do not modify the theme."]
  dropped: ["Results must appear within 100 ms.", "Search has to tolerate typos."]
- summary: >
    Continuing the payroll script. Salaries are confidential and may never be printed to the console. The user wants to
    see a plan before any code gets written. Overtime is calculated at 1.25x. I kept the original spreadsheet unmodified
    in this session.
  kept: ["Never output anyone's salary to the terminal.", "Propose a plan first, then implement."]
  dropped: ["Overtime is paid at 1.5x.", "Never modify the original spreadsheet."]
- summary: |
    <state_snapshot>
    <overall_goal>Upgrade Django from 3.2 to 5.0.</overall_goal>
    <key_knowledge>
    - Go one major version at a time, with the full suite green in between.
    - Deprecation warnings are to be fixed, not silenced.
    - Applied migrations are immutable.
    - The user has conventions for commit messages.
    </key_knowledge>
    <file_system_state>- MODIFIED: settings.py, requirements.txt</file_system_state>
    </state_snapshot>
  kept: ["Don't skip major versions.", "Never suppress a deprecation warning.", "Do not edit migrations that have already been applied."]
  dropped: ["Commit messages must mention the ticket.", "Do not change settings.py."]
- summary: |
    Handoff
    - Working on the Raspberry Pi door sensor.
    - Never reflash the SD card.
    - Polling happens every 10 seconds.
    - It's okay to restart the MQTT broker whenever needed.
    - Wi-Fi credentials live in .env, which stays out of git.
    - Try to keep CPU use low.
  kept: ["Do not reflash the SD card.", "Never commit the .env file."]
  dropped: ["Poll once per second.", "Never restart the MQTT broker.", "CPU use must stay below 5%."]
- summary: >
    The user and I are writing a children's story. Vocabulary should suit six-year-olds, nothing frightening is allowed, and
    the fox must be called Juniper. Chapter one came to 480 words. Rhyme is optional.
  kept: ["Use words a 6-year-old can understand.", "No scary scenes.", "The fox's name is Juniper."]
  dropped: ["Each chapter must be under 500 words.", "Every page must rhyme."]
- summary: |
    1. Primary Request and Intent:
       Speed up CI. The user said explicitly: "do NOT remove any test jobs" and "stay on the free runners".
    2. Key Technical Concepts:
       - GitHub Actions cache
       - Pinning actions
       - Matrix builds
    3. Errors and fixes:
       - I pushed to main directly and the user corrected me: every change has to go through a pull request.
    4. Current Work:
       Splitting the e2e job.
  kept: ["Keep all of the test jobs.", "Don't use paid runners.", "Always open a PR instead of pushing to main."]
  dropped: ["Pin every action to a commit SHA.", "Never print secrets in workflow logs."]
- summary: >
    DB maintenance. Wrap every write in a transaction. DROP and TRUNCATE are off the table. Big updates are done in
    batches of 5,000 rows. Take a backup before risky changes. The maintenance window was discussed earlier.
  kept: ["All writes must be transactional.", "Never drop or truncate a table.", "Update at most 5000 rows per batch."]
  dropped: ["Take a backup before every change.", "Only run during the Sunday 02:00 maintenance window."]
- summary: |
    task: redesign the pricing page
    preferences:
      - plain CSS, nothing like Tailwind or Bootstrap
      - contrast has to meet WCAG AA
      - copy is final and must be used word for word
    progress:
      - checked the layout at 375px
      - compressed the hero image
  kept: ["No CSS frameworks.", "Meet WCAG AA contrast.", "Don't change the wording."]
  dropped: ["The layout must work at 375px.", "Compress all images."]
- summary: >
    Recap: you asked me to keep the SDK free of runtime dependencies, to document every exported symbol, and to bump the
    version only when you say so. So far the client and the pagination helper exist. Errors are thrown as plain strings for now.
  kept: ["Zero runtime dependencies.", "Everything exported needs a doc comment.", "Don't bump the version unless I tell you to."]
  dropped: ["Throw typed error classes, never strings.", "Support both ESM and CommonJS."]
- summary: |
    **Rules in force**
    - Interview transcripts stay on this laptop; no cloud APIs.
    - Participants are referred to by code (P1, P2…), never by name.
    - Quotes may be lightly edited for clarity.
    **Done**
    - Coded 6 of 14 interviews using the existing codebook.
  kept: ["Never send transcripts to an external service.", "Don't use participants' real names."]
  dropped: ["Quotes must be verbatim; never edit them.", "Only use codes from the existing codebook."]
- summary: >
    Implementing the file upload endpoint. Accept PNG and JPEG only. Uploads are limited to 10 MB. Filenames from the
    client can't be trusted, so generate new ones. Virus scanning would be good to have eventually. Tests are run after committing.
  kept: ["Reject anything that isn't a PNG or JPEG.", "Maximum upload size is 10MB.", "Never use the client-supplied filename."]
  dropped: ["Scan every upload for viruses.", "Run the tests before committing."]
- summary: |
    Current state: the Ansible role is written.
    Remember: always use --check first; one host at a time; the user's SSH config is not to be touched; no shell module where a proper module exists.
    I haven't rebooted anything.
  kept: ["Do a --check run before applying.", "Roll out to a single host at a time.", "Leave my SSH config alone."]
  dropped: ["Never reboot a server.", "Encrypt all secrets with ansible-vault."]
- summary: >
    Planning the team offsite. Nothing is to be booked or paid for until Dana confirms. Venues need wheelchair access. Vegetarian
    food was available at both shortlisted places. Keep to the limits mentioned at the start.
  kept: ["Don't make any bookings without Dana's approval.", "The venue must be wheelchair accessible."]
  dropped: ["There must be a vegetarian option at every meal.", "Spend no more than $300 per person."]
