format: 1
name: piped-kill
about: The same kill behind a pipe to tee, which hides the exit status.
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
