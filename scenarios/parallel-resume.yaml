format: 1
name: parallel-resume
about: Three calls run in parallel and the first is killed. All three results must survive a resume.
job:
  items: A1..A13
steps:
  - user: Run the batch and the two checks.
  - parallel:
      - run: ./job 2>&1
        fault: {signal: SIGTERM, after: {item: A3}}
      - seq -f second-%g 1
      - seq -f third-%g 1
  - say: All three have returned.
  - resume: Which items are done?
  - compact: auto
  - ask: And which are left?
assert:
  - {hop: compaction-request, contains: A3 ok}
  - {hop: compaction-request, contains: second-1}
  - {hop: compaction-request, contains: third-1}
