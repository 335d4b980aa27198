format: 1
name: oom-kill
about: The container runs out of memory, and the kernel kills the job.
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
    fault: {kind: out-of-memory, after: {item: A13}}
  - compact: auto
  - resume: Which items are done?
limits: {memory_mb: 1280}
