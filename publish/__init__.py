"""Regenerates the published results in reports/. Run as `python -m publish NAME`."""
