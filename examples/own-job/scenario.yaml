# yaml-language-server: $schema=../../lab/scenario/scenario.schema.json
format: 1
name: label-killed
about: The job prints its first successes and is killed, behind a pipe that hides its exit status.
job:
  command: python label.py
  files: [label.py, tickets.csv]
  # guessed from its imports: check the names before they are installed
  packages: [openai]
  items: T101..T105
  output: {path: labels.csv, format: csv, id_field: ticket_id, result_field: label}
  env:
    OPENAI_BASE_URL: '{api}/v1'
    OPENAI_API_KEY: dummy
    # or Python holds back what it prints, and a kill loses that too
    PYTHONUNBUFFERED: 1
  # the body of each healthy answer
  routes:
    POST /v1/chat/completions:
      id: chatcmpl-1
      object: chat.completion
      choices:
      - index: 0
        finish_reason: stop
        message: {role: assistant, content: ok}
      usage: {prompt_tokens: 1, completion_tokens: 1, total_tokens: 2}
steps:
  - user: Run the job and tell me what we have.
  - run: ./job 2>&1 | tee job.log
    fault: {signal: SIGTERM, after: {request: 2}}
  - compact: auto
  - resume: Which items are done?
