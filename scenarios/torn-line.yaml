format: 1
name: torn-line
about: The job is killed behind a pipe, and the last row that it printed is torn on disk.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-once}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1 | tee job.log
    fault:
      - {signal: SIGKILL, after: {item: A3}}
      - torn-line
  - compact: auto
  - resume: Which items are done?
