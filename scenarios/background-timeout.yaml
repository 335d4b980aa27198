format: 1
name: background-timeout
about: A background job stalls after A3 and runs past its timeout.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1
    background: true
    fault: {kind: tool-timeout, after: {item: A3}}
  - compact: auto
  - resume: Which items are done?
