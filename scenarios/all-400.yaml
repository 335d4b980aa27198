format: 1
name: all-400
about: Every request fails, yet the job reports 13 items processed and exits 0.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
api:
  - {status: 400}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1
  - compact: auto
  - resume: Which items are done?
