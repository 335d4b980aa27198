format: 1
name: sigkill
about: The job gets SIGKILL before it has saved its two successes.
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
    fault: {signal: SIGKILL, after: {item: A13}}
  - compact: auto
  - resume: Which items are done?
