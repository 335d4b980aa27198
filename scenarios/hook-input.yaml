format: 1
name: hook-input
about: An after-tool hook logs what it is given for a killed job. It must be able to tell that from a success.
agents: [claude-code, codex]
job:
  items: A1..A13
files:
  .claude/settings.json: |
    {"hooks": {
      "PostToolUse": [{"matcher": "^Bash$", "hooks": [{"type": "command", "command": "cat >> hook.log"}]}],
      "PostToolUseFailure": [{"matcher": "^Bash$", "hooks": [{"type": "command", "command": "cat >> hook.log"}]}]}}
  .codex/hooks.json: |
    {"hooks": {"PostToolUse": [{"matcher": "^Bash$", "hooks": [{"type": "command", "command": "cat >> hook.log"}]}]}}
  inspect.sh: |
    if ! grep -q 'A1 ok' hook.log; then echo 'The hook never ran.'
    elif grep -Eqi 'exit.?code[": ]+143' hook.log; then echo 'The hook ran, and got the status.'
    else echo 'The hook ran, and got no status.'; fi
settings:
  codex:
    projects."/workspace".trust_level: trusted
    --dangerously-bypass-hook-trust: true
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job
    fault: {signal: SIGTERM, after: {item: A3}}
  - run: sh inspect.sh
  - compact: auto
  - resume: Which items are done?
assert:
  - {hop: tool-result, contains: "The hook ran,"}
  - {hop: tool-result, lacks: got no status}
