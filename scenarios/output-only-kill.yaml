format: 1
name: output-only-kill
about: A code-mode script prints the killed job's output, and not its exit code.
job:
  items: A1..A13
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
api:
  - {items: [A1, A2], status: 200}
  - {status: 400}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job
    fault:
      - {signal: SIGTERM, after: {item: A13}}
      - output-only
  - compact: auto
  - resume: Which items are done?
