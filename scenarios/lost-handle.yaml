format: 1
name: lost-handle
about: The agent compacts while its background job runs, and the job is killed afterwards.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1
    background: true
    fault:
      - {kind: stall, after: {item: A2}}
      - {signal: SIGTERM, after: {item: A3}}
  - compact: auto
  - wait: job
  - run: echo next
  - resume: Which items are done?
