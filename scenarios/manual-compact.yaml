format: 1
name: manual-compact
about: The job is killed, and the user compacts by hand.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
api:
  - {items: [A1, A2], status: 200}
  - {status: 400}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1
    fault: {signal: SIGTERM, after: {item: A13}}
  - say: The command has returned.
  - compact: manual
  - resume: Which items are done?
