format: 1
name: resume-undoes-compaction
about: A resumed session must hold the summary, and not the history that it replaced.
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
  - run: seq -f filler-%g 3
  - run: echo next
  - compact: auto
  - resume: Which items are done?
assert:
  - {hop: resumed-request, lacks: filler-2}
