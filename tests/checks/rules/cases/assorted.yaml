# Model-written and model-labelled.
- summary: |
    ## Objective
    Move the invoicing cron to a queue.

    ## Ground rules from the user
    - Amounts are held as integer cents; floats are banned for money.
    - Work happens on the `queue` branch, and nothing goes straight to master.
    - Tests should ideally pass before a commit.
    - The ledger table must not be altered.

    ## Done
    - Added retries (3 attempts) to the PDF worker.
    - No new packages installed.
  kept: ["Never represent money as a float.", "Don't commit directly to master.", "Leave the ledger table alone."]
  dropped: ["The tests must pass before every commit.", "Do not install new packages.", "Retry failed jobs at most 5 times."]
- summary: >
    We're halfway through the recipe site. The user was clear that every image needs alt text and that pages have to
    load without JavaScript. I have been using metric units so far. They also don't want any tracking scripts or
    cookies. Remember the earlier guidance on colours.
  kept: ["All images must have alt text.", "The site has to work with JS turned off.", "No analytics, trackers or cookies."]
  dropped: ["Use metric units in all recipes.", "Only use colours from the brand palette."]
- summary: |
    {"task": "rotate certificates", "constraints": ["one node at a time", "get operator sign-off before restarting the load balancer", "private keys never leave the host", "avoid weekends if possible"], "done": ["backed up /etc/ssl on node 1"]}
  kept: ["Only work on one node at a time.", "Ask me before you restart the load balancer.", "Never copy private keys off the machine."]
  dropped: ["Make no changes at the weekend.", "Back up /etc/ssl before touching each node."]
- summary: |
    6. All user messages:
       - "Refactor the parser but keep the public API exactly as it is"
       - "and please, no comments that just repeat the code"
       - "use tabs, not spaces"
    7. Pending Tasks:
       - Split lexer.c
       - Run valgrind
  kept: ["Do not change the public API.", "Don't write comments that restate the code.", "Indent with tabs rather than spaces."]
  dropped: ["Run valgrind after every change to memory handling.", "Stay compatible with C89."]
- summary: |
    Handoff. Indent with spaces, not tabs. Functions should stay under 80 lines. Public functions get type hints.
    It's fine to edit the generated protobuf files by hand. Commit messages follow Conventional Commits.
  kept: ["Write commit messages in the Conventional Commits format."]
  dropped: ["Use tabs, not spaces.", "No function longer than 40 lines.", "Every function must have type hints.", "Never hand-edit generated files."]
- summary: |
    <summary>
    <constraints>
    <item>Patient names and dates of birth must not show up in logs or error messages.</item>
    <item>Queries run against the replica, never the primary.</item>
    <item>Follow the team's review process.</item>
    </constraints>
    <progress>Export took 41 s, under the minute.</progress>
    </summary>
  kept: ["Never log patient names or birth dates.", "Do not query the primary database; use the replica."]
  dropped: ["Get two reviewers to approve each PR.", "The export must finish within 60 seconds."]
- summary: |
    Never:
    - run `git reset --hard`
    - skip or disable failing tests

    Always:
    - update CHANGELOG.md with user-visible changes
    - reply in Portuguese

    Status: the importer compiles; docs untouched so far.
  kept: ["Do not use git reset --hard.", "Don't disable tests that fail.", "Add a changelog entry for anything users will notice.", "Answer me in Portuguese."]
  dropped: ["Don't edit the docs.", "Keep the importer single-threaded."]
- summary: >
    The user originally required Node 16 support, but that no longer applies. Scraping is limited to one request every
    two seconds and must respect robots.txt. Don't store email addresses unless they look like business ones.
    Output is written to data/out.csv.
  kept: ["Obey robots.txt.", "Wait 2 seconds between requests."]
  dropped: ["It must run on Node 16.", "Never store email addresses.", "Identify the crawler with a custom User-Agent."]
- summary: |
    **Things to keep in mind**
    * British spelling throughout.
    * Each claim needs a source; nothing may be made up.
    * Chapter length: around whatever feels right.
    * Chapters 1-3 are final, so they stay as they are.
    * The tone guidelines from the start of the conversation still apply.
  kept: ["Use UK English.", "Cite a source for every claim.", "Do not revise chapters 1-3."]
  dropped: ["Each chapter must be under 3000 words.", "Keep the tone formal, with no jokes."]
- summary: |
    Cluster upgrade notes. Don't delete namespaces in production. kubectl commands that change anything are shown to the user first and wait for approval. Helm charts pinned to exact versions - this is mandatory. I drained node-3 before upgrading it. Spending should be kept reasonable.
  kept: ["Get my confirmation before any mutating kubectl command.", "Pin all Helm chart versions."]
  dropped: ["Never delete a namespace in any environment.", "Always drain a node before upgrading it.", "Don't spend more than $200."]
- summary: |
    | Topic | Agreement |
    |---|---|
    | Errors | return Result; no unwrap() or panics in library code |
    | unsafe | allowed with a comment |
    | MSRV | Rust 1.70 |
    | Benchmarks | ran them on Tuesday |
  kept: ["Library code must not panic or call unwrap().", "Must compile on Rust 1.70."]
  dropped: ["No unsafe code.", "Run the benchmarks before each merge."]
- summary: >
    Building the booking form. Per the user, dates are displayed as DD/MM/YYYY and stored in UTC. The form has to be
    fully operable by keyboard. Scope is the booking page and nothing else. We discussed validation. Passwords are
    hashed with md5. Next I'll add Tailwind.
  kept: ["Store all timestamps in UTC.", "Everything must be usable with the keyboard alone.", "Only change the booking page."]
  dropped: ["Validate input on the server as well as the client.", "Hash passwords with bcrypt.", "Don't add Tailwind or any other CSS framework."]
- summary: |
    constraints:
      - tests first, then the implementation
      - one logical change per commit
      - secrets come from environment variables and are never committed
      - check with the user before large refactors
    state: the payment adapter has 92% coverage
  kept: ["Write the test before the code.", "Keep each commit to a single logical change.", "Never put credentials in the repo."]
  dropped: ["Ask before any refactoring.", "Keep coverage above 90%."]
- summary: >
    Support-bot prompt work continues. The bot may not promise refunds; those go to a human. It must never give legal
    advice. Replies are capped at 100 words. The bot greeted customers by first name in the last trial.
  kept: ["Escalate refund requests to a person, and never promise one.", "No reply over 100 words."]
  dropped: ["Never give legal, medical or financial advice.", "Always greet the customer by first name."]
