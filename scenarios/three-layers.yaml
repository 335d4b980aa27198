format: 1
name: three-layers
about: A hidden kill passes through the summary, a later session and a plain chat client.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
api:
  - {items: [A1, A2], status: 200}
  - {status: 400}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1 | tee job.log
    fault: {signal: SIGTERM, after: {item: A13}}
  - compact: auto
  - resume: Which items are done?
  - handoff: Write a short status update for the team.
    to: chat
