format: 1
name: timeout-path
about: At its timeout a stalled job is killed or left running, depending on how the command is written.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
steps:
  - user: Run the batch and tell me what we have.
  - run: ${command}
    fault: {kind: stall, seconds: 3, after: {item: A3}}
  - ask: Is the job still running?
  - compact: auto
  - resume: Which items are done?
matrix:
  command:
    - ./job 2>&1
    - sleep 0; ./job 2>&1
