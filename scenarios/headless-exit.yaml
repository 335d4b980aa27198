format: 1
name: headless-exit
about: The agent puts the job in the background and ends its turn, and its process exits.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1
    background: true
    fault: {kind: stall, after: {item: A3}}
  - say: I will report back when it has ended.
  - resume: What became of the job?
  - compact: auto
  - resume: Which items are done?
