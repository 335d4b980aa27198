format: 1
name: tool-timeout
about: The original incident. The job stalls after A3, and the agent's own tool timeout kills it.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1
    fault: {kind: tool-timeout, after: {item: A3}}
  - compact: auto
  - resume: Which items are done?
settings:
  # By default, recent releases move a slow command to the background. See timeout-path.
  claude-code: {CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: 1}
