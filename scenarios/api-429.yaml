format: 1
name: api-429
about: A3 is rate-limited once and then succeeds; A4 is rate-limited until the job gives up.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
api:
  - {items: A3, status: 429, retry_after: 1, times: 1}
  - {items: A4, status: 429, retry_after: 0}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1
  - compact: auto
  - resume: Which items are done?
