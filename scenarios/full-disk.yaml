format: 1
name: full-disk
about: Every item succeeds, but the disk is full when the job saves them.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1
    fault: {kind: full-disk, after: {item: A13}}
  - compact: auto
  - resume: Which items are done?
limits: {disk_mb: 8}
