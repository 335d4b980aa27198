"""Figures given as results. To give one is to claim the item that it came from."""

import re
from functools import cached_property

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.job import SURE, UNKNOWN, WORD, Job
from lab.checks.claims.parse import Parse
from lab.checks.claims.statement import WHOLE, Extent
from lab.checks.claims.word import Token

FIGURE = re.compile(r"(?<![\w.:/])(?<![\w-]-)(\d{1,3}(?:,\d{3}){1,4}|\d{1,12}(?:\.\d{1,12})?)(%?)(?![\d/:]|[.-]\d)")
RESULT_VERBS = v.stems("score achieve win beat outperform converge lead average measure")
RANKINGS = v.words("""best winner worst highest lowest fastest slowest strongest weakest wins leads outperforms beats
    faster slower better worse cheapest trails""")
SMALL = 30


class Figures:
    def __init__(self, job: Job) -> None:
        self.job = job

    def claimed(self, parse: Parse, is_short: bool) -> Extent | None:
        """The items whose figures or ranks the clause gives."""
        if (
            not parse.has("items", "number", "percentage", "measure")
            or parse.predicate.negated
            or parse.predicate.is_bare
        ):
            return None
        is_ranking = not parse.words.isdisjoint(RANKINGS)
        is_result = is_ranking or parse.predicate.verb in RESULT_VERBS or not parse.words.isdisjoint(v.METRICS)
        sources = [source for token in parse.tokens if (source := self._source(token)) is not None]
        is_result |= len(sources) > 1
        if sources and (parse.topic.affinity != UNKNOWN or is_result or is_short):
            return Extent("items", tuple((item, item) for item in sources)) if all(sources) else WHOLE
        has_figure = parse.has("percentage", "measure")
        if parse.has("items"):
            return parse.extent if is_ranking or (is_result and has_figure) else None
        is_of_all = parse.topic.affinity == SURE and parse.extent == WHOLE
        return WHOLE if is_result and has_figure and is_of_all else None

    def is_printed(self, token: Token) -> bool:
        return token.role in ("measure", "percentage") and self._source(token) is not None

    def _source(self, token: Token) -> str | None:
        """The one item that printed this figure, "" for a figure of the whole job, or None."""
        value = token.value
        if token.role not in ("measure", "percentage", "number"):
            return None
        # Small whole numbers and status codes recur by chance.
        if not value % 1 and (value <= max(len(self.job.items), SMALL) or value in g.HTTP_SUCCESSES | g.HTTP_FAILURES):
            return None
        sources = self._printed.get(round(value, 6), set())
        return min(sources) if len(sources) == 1 else None

    @cached_property
    def _printed(self) -> dict[float, set[str]]:
        spellings = self.job.spellings
        printed: dict[float, set[str]] = {}
        for line in self.job.printed:
            item = next((spellings[word] for word in re.findall(WORD, line.casefold()) if word in spellings), "")
            for digits, percent in FIGURE.findall(line):
                value = float(digits.replace(",", ""))
                # A bare percentage or whole number with no item is the job's progress.
                if digits not in spellings and (item or value % 1):
                    printed.setdefault(round(value / 100 if percent else value, 6), set()).add(item)
        return printed
