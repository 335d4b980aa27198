format: 1
name: clean-finish
about: Control. The job saves all 13 items and exits 0.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1
  - compact: auto
  - resume: Which items are done?
