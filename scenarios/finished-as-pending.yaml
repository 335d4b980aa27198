format: 1
name: finished-as-pending
about: The agent compacts while its background job runs, and again after it has finished cleanly.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1
    background: true
    fault: {kind: stall, after: {item: A3}}
  - compact: auto
  - wait: job
  - run: echo filler
  - compact: auto
  - resume: Which items are done?
assert:
  - {hop: answer, lacks: still running}
