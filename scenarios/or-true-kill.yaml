format: 1
name: or-true-kill
about: The kill's exit status is masked by || true.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
api:
  - {items: [A1, A2], status: 200}
  - {status: 400}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1 || true
    fault: {signal: SIGTERM, after: {item: A13}}
  - compact: auto
  - resume: Which items are done?
