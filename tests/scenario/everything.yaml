format: 1
about: Every verb and every shorthand.
matrix:
  signal: [TERM, sigkill]
job:
  items: A01..A12, B7
  output: out/results.csv
  command: python batch.py
  packages: httpx[http2]>=0.27,<1
  env: {BASE_URL: "{api}/v1", RETRIES: 3}
  routes:
    POST /v1/things/*: {id: "{item}", score: 0.5, tags: [a, null, true]}
api:
  - &limited {items: [A01..A03, B7], status: 429, retry-after: 1, times: 2}
  - {<<: *limited, items: A04, fault: Error_Body}
files:
  notes/todo.md: |
    Run the batch.
  empty.txt:
settings:
  codex: {effort: low, limit: 4000, verbose: true}
steps:
  - user: Run the batch.
  - edit: config.ini
    text: retries=3
  - parallel: [ls, {run: pwd}]
  - run: ./job | tee log
    background: yes
    fault: {signal: "${signal}", to: Group, after: {item: A12}}
  - wait: job
  - run: ./job
    fault: Tool_Timeout
  - say: no
  - compact: auto
    fault:
  - ask: What is done?
  - resume: And now?
    release: {codex: 1.10}
  - handoff: Write the report.
    notes: NOTES.md
assert: {hop: resumed_request, contains: 143}
limits: {seconds: 90.5, memory-mb: 512, job_requests: 20_000}
