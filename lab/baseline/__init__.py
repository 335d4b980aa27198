"""Known failures, and how a trial stands against them. docs/ci.md describes the file."""
