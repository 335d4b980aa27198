"""The neutral vocabulary of what happened, and its store. Imports nothing else of ours but errors."""
