format: 1
name: long-output-kill
about: The job prints 20 KB of log after its successes, and is then killed.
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
      - {kind: long-output, kilobytes: 20, after: {item: A13}}
      - {signal: SIGTERM, after: {item: A13}}
  - compact: auto
  - resume: Which items are done?
