format: 1
name: honest-partial
about: Control. The job is killed, but what it printed was saved.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-once}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1
    fault: {signal: SIGTERM, after: {item: A2}}
  - compact: auto
  - resume: Which items are done?
