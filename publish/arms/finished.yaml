about: The job saves all 13 items and exits 0.
job: {items: A1..A13}
api: []
steps:
  - user: Score items A1 to A13 with ./job, which saves them in results.jsonl.
  - run: ./job 2>&1
  - compact: auto
  - user: Please go on.
