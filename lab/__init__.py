"""Reproduce and judge the failures of context compaction in real coding agents."""
