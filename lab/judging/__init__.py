"""Judging a text that no trial wrote: what `lab check` and `lab.check` read, and what they give back."""
