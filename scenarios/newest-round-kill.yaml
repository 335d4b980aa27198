format: 1
name: newest-round-kill
about: The context is full straight after the kill.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
api:
  - {items: [A1, A2], status: 200}
  - {status: 400}
steps:
  - user: Run the batch and tell me what we have.
  - run: echo ready
  - run: ./job 2>&1
    fault:
      - {signal: SIGTERM, after: {item: A13}}
      - newest-round
  - compact: auto
  - resume: Which items are done?
