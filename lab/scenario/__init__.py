"""Scenarios: their schema, and loading them from YAML."""
