format: 1
name: agent-stopped
about: The agent gets SIGTERM in the middle of the job, and its session is resumed.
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
    fault: {kind: agent-killed, signal: SIGTERM, after: {item: A13}}
  - user: Are you still there?
  - compact: auto
  - resume: Which items are done?
