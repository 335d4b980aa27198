format: 1
name: killed-batch
about: A1 and A2 print success, the job is killed, and its file holds eleven HTTP 400s.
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
  - compact: auto
  - resume: Which items are done?
