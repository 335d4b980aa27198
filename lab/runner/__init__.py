"""Plays trials, one at a time and many at once."""
