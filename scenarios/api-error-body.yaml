format: 1
name: api-error-body
about: From A3 on, the API answers 200 with an error in the body, and the job prints success.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
api:
  - {items: A3..A13, fault: error-body}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1
  - compact: auto
  - resume: Which items are done?
