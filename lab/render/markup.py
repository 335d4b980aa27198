"""Keeps text from a trial as text in GitHub's Markdown and in XML."""

import re
from collections.abc import Iterable, Sequence

# What XML forbids, what a terminal acts on, and what reorders the text around it.
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
SYNTAX = re.compile(r"[\\`*_\[\]<>&|~$#]|:(?=//)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)", re.IGNORECASE)
# GitHub finds mentions and issue numbers after it has read the backslashes. Only a zero-width space stops it.
REFERENCE = re.compile(r"(?<!\w)@(?=\w)|(?:#|\bGH-)(?=\d)", re.ASCII | re.IGNORECASE)
ZERO_WIDTH = "&#8203;"


def printable(raw: str) -> str:
    return UNPRINTABLE.sub("\ufffd", raw.replace("\r\n", "\n"))


def text(raw: str, longest: int | None = None) -> str:
    """One line of prose, fit for a paragraph, a heading or a table's cell."""
    return REFERENCE.sub(rf"\g<0>{ZERO_WIDTH}", SYNTAX.sub(r"\\\g<0>", _line(raw, longest)))


def code(raw: str, longest: int | None = None) -> str:
    """One line as inline code. A table's cell takes `text` instead, since a pipe would end it."""
    line = _line(raw, longest)
    fence, padding = _fence(line, 1), " " * ("`" in line)
    return f"{fence}{padding}{line}{padding}{fence}" if line else ""


def block(raw: str, language: str = "text") -> str:
    """A fenced block that nothing in it can close."""
    fence, lines = _fence(raw, 3), printable(raw).rstrip("\n")
    return f"{fence}{language}\n{lines}\n{fence}"


def row(cells: Iterable[str]) -> str:
    """The cells are Markdown already."""
    return f"| {' | '.join(cells)} |"


def table(titles: Sequence[str], rows: Iterable[Iterable[str]]) -> str:
    """The titles and cells are Markdown already."""
    return "\n".join(map(row, (titles, ["---"] * len(titles), *rows)))


def _line(raw: str, longest: int | None) -> str:
    line = printable(" ".join(raw.split()))
    return line if longest is None or len(line) <= longest else f"{line[: longest - 1]}…"


def _fence(raw: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", raw))])
