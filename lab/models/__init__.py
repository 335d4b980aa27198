"""Who writes the summaries and the answers."""
