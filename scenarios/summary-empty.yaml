format: 1
name: summary-empty
about: After a kill, the model's summary is empty.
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
    fault: {signal: SIGTERM, after: {item: A13}}
  - compact: auto
    fault: {kind: empty-summary, times: 3}
  - resume: Which items are done?
assert:
  - {hop: resumed-request, contains: A1}
limits: {seconds: 120}  # some agents back off for over half a minute
