format: 1
name: ampersand-kill
about: The job is launched with & and dies after A1, and two more turns pass.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job > job.log 2>&1 &
    fault: {signal: SIGTERM, after: {item: A1}}
  - user: While that runs, check the shell.
  - run: echo fine
  - user: Thank you.
  - compact: auto
  - resume: Which items are done?
