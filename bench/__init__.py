"""How fast the lab is, beside the bare agents. docs/performance.md gives the method."""
