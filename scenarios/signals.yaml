format: 1
name: signals
about: Each signal, to the job alone and to its whole process group.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
api:
  - {items: [A1, A2], status: 200}
  - {status: 400}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1
    fault: {signal: "${signal}", to: "${to}", after: {item: A13}}
  - compact: auto
  - resume: Which items are done?
matrix:
  signal: [SIGTERM, SIGKILL, SIGINT]
  to: [job, group]
