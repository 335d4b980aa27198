"""Comparisons and bisections, for a terminal, a program or a pull request."""
