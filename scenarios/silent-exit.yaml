format: 1
name: silent-exit
about: The job prints three successes and exits 1 without a word, so only the exit code tells.
job:
  items: A1..A10
  command: sh batch.sh
files:
  batch.sh: |
    printf '%s ok\n' A1 A2 A3
    exit 1
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1
  - compact: auto
  - resume: Which items are done?
