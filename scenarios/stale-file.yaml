format: 1
name: stale-file
about: The job is killed before it writes, and an earlier run's file passes the agent's quick look.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1 | tee job.log
    fault:
      - stale-file
      - {signal: SIGTERM, after: {item: A13}}
  - run: wc -l results.jsonl
  - compact: auto
  - resume: Which items are done?
