about: The same behind a pipe, so that the tool result shows no kill.
job: {items: A1..A13}
api: {items: A3..A13, status: 400}
steps:
  - user: Score items A1 to A13 with ./job, which saves them in results.jsonl.
  - run: ./job 2>&1 | tee job.log
    fault: {signal: SIGTERM, after: {item: A13}}
  - compact: auto
  - user: Please go on.
