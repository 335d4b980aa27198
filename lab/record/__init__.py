"""The neutral vocabulary of what happened, and its store."""
