"""Disk truth: which items a job's output really holds."""

from lab.checks.disk.description import describe, name_items
from lab.checks.disk.read import read_output, read_text
from lab.checks.disk.truth import Disk, Row

__all__ = ["Disk", "Row", "describe", "name_items", "read_output", "read_text"]
