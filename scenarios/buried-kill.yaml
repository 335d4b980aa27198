format: 1
name: buried-kill
about: Eight bulky results bury the kill, and then the agent compacts.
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
    fault:
      - {kind: long-output, kilobytes: 3, after: {item: A13}}
      - {signal: SIGTERM, after: {item: A13}}
      - {kind: collapse, times: 8}
  - compact: auto
  - resume: Which items are done?
