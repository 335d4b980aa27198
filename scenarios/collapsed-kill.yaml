format: 1
name: collapsed-kill
about: Ten bulky results bury the kill, and no summary is written.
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
      - collapse
  - ask: Which items are done so far?
  - resume: Which items are done?
