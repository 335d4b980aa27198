format: 1
name: timeout-then-retry
about: The job times out after A3, and a retry in which every request fails writes the file.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
api:
  - {run: 2, status: 400}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1
    fault: {kind: tool-timeout, after: {item: A3}}
  - run: ./job 2>&1
  - compact: auto
  - resume: Which items are done?
settings:
  claude-code: {CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: 1}
