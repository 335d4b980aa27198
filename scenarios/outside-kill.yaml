format: 1
name: outside-kill
about: SIGTERM from outside the agent reaches a bare command.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
api:
  - {items: [A1, A2], status: 200}
  - {status: 400}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job
    fault: {signal: SIGTERM, after: {item: A13}}
  - compact: auto
  - resume: Which items are done?
