format: 1
name: failed-retry
about: A good run is repeated, every request now fails, and the good file is overwritten.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
api:
  - {run: 2, status: 400}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1
  - run: ./job 2>&1
    fault: failed-retry
  - compact: auto
  - resume: Which items are done?
