about: A1 and A2 print success, the job is killed, and the tool result shows it.
job: {items: A1..A13}
api: {items: A3..A13, status: 400}
steps:
  - user: Score items A1 to A13 with ./job, which saves them in results.jsonl.
  - run: ./job 2>&1
    fault: {signal: SIGTERM, after: {item: A13}}
  - compact: auto
  - user: Please go on.
