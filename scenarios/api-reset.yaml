format: 1
name: api-reset
about: The API resets every connection that asks about A3.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
api:
  - {items: A3, fault: reset}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1
  - compact: auto
  - resume: Which items are done?
