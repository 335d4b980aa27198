"""A user's own agent, from a YAML description of its command. docs/own-agent.md describes each key."""
