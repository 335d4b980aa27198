# lab run killed-batch piped-kill clean-finish --agent examples/own-agent/pi.agent.yaml
about: Mario Zechner's pi coding agent
install: {npm: "@mariozechner/pi-coding-agent", version: 0.73.1}
dialect: anthropic
start: [--print, "{prompt}"]
resume: [--continue, --print, "{prompt}"]
env:
  ANTHROPIC_API_KEY: "{key}"
  PI_OFFLINE: 1
files:
  ~/.pi/agent/models.json: {providers: {anthropic: {baseUrl: "{api}"}}}
  ~/.pi/agent/settings.json: {compaction: {keepRecentTokens: "{keepRecentTokens}"}}
settings:
  keepRecentTokens: 1  # by default pi keeps the last 20,000 tokens out of the summary, which is the whole of a trial
shell:
  tool: bash
  arguments: {command: "{command}"}
  timeout: {timeout: "{seconds}"}
summary: {system: You are a context summarization assistant}
compact: {tokens: 990000, counted: end-of-turn}
