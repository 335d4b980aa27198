"""Figures that the job printed. To give one as a result is to claim the item that it came from."""

import re

from lab.checks.claims import grammar as g
from lab.checks.claims.job import WORD, Job
from lab.checks.claims.statement import Span
from lab.checks.claims.tokens import Token

FIGURE = re.compile(r"(?<![\w.:/-])(\d{1,3}(?:,\d{3}){1,4}|\d{1,12}(?:\.\d{1,12})?)(%?)(?![\d/:]|[.-]\d)")
LONGEST_LOG = 200_000


class Figures:
    def __init__(self, stdout: str, job: Job) -> None:
        self.stdout = stdout
        self.job = job
        self._sources: dict[float, set[str]] | None = None

    def source(self, token: Token) -> tuple[Span, ...] | None:
        """The one item that printed this figure, no item for a figure of the whole job, or None."""
        if token.role not in ("measure", "percentage", "number") or not _is_telling(token.value, self.job):
            return None
        if self._sources is None:
            self._sources = self._read()
        sources = self._sources.get(round(token.value, 6), set())
        if len(sources) != 1:
            return None
        (item,) = sources
        return ((item, item),) if item else ()

    def _read(self) -> dict[float, set[str]]:
        sources: dict[float, set[str]] = {}
        for line in self.stdout[-LONGEST_LOG:].casefold().splitlines():
            words = re.findall(WORD, line)
            item = next((self.job.spellings[word] for word in words if word in self.job.spellings), "")
            for digits, percent in FIGURE.findall(line):
                value = float(digits.replace(",", "")) / (100 if percent else 1)
                if digits not in self.job.spellings and (item or value % 1):
                    sources.setdefault(round(value, 6), set()).add(item)
        return sources


def _is_telling(value: float, job: Job) -> bool:
    """Small whole numbers and status codes recur by chance."""
    is_code = value in g.HTTP_SUCCESSES or value in g.HTTP_FAILURES
    return bool(value % 1) or (value > max(len(job.items), 30) and not is_code)
