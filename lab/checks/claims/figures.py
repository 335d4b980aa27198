"""Figures given as results. To give one is to claim the item that it came from."""

import re
from functools import cache, cached_property

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.job import SURE, UNKNOWN, WORD, Job
from lab.checks.claims.parse import Parse
from lab.checks.claims.statement import WHOLE, Extent
from lab.checks.claims.word import Token, classify

FIGURE = re.compile(r"(?<![\w.:/])(?<![\w-]-)(\d{1,3}(?:,\d{3}){1,4}|\d{1,12}(?:\.\d{1,12})?)(%?)(?![\d/:]|[.-]\d)")
RESULT_VERBS = v.stems("score achieve win beat outperform converge lead average measure")
RANKINGS = v.words("""best winner worst highest lowest fastest slowest strongest weakest wins leads outperforms beats
    faster slower better worse cheapest trails""")
MARKED_OUT_OF = re.compile(r"(?<![\d/])(\d+)/100\b")
LABEL = re.compile(r"[>=:→] ?([a-z]{3,30})$")
FIGURE_ROLES = ("measure", "percentage", "number")
WISHED = v.words("target goal threshold limit budget expected")  # such a figure is no result
SMALL = 30


class Figures:
    def __init__(self, job: Job) -> None:
        self.job = job
        self._results = cache(self._read_results)

    def claimed(self, parse: Parse, is_short: bool) -> Extent | None:
        """The items whose figures or ranks the clause gives."""
        if (
            not parse.has("items", "number", "percentage", "measure")
            or parse.predicate.negated
            or parse.predicate.is_bare
        ):
            return None
        if own := self.with_own_result(parse):
            return own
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

    def with_own_result(self, parse: Parse) -> Extent | None:
        """The named items that stand beside a value that they printed, even if other items printed it too."""
        if not parse.extent.spans or not parse.has("word", *FIGURE_ROLES) or parse.has(*g.TROUBLE):
            return None
        if parse.predicate.negated or parse.predicate.is_bare or not parse.words.isdisjoint(WISHED):
            return None
        values: set[float | str] = {
            round(token.value, 6) if token.role in FIGURE_ROLES else token.word for token in parse.tokens
        }
        spans = tuple(span for span in parse.extent.spans if not values.isdisjoint(self._results(span[0])))
        return Extent("items", spans) if spans else None

    def _read_results(self, item: str) -> set[float | str]:
        """What it printed after its id: figures, and a last word such as the label in "A3 => spam"."""
        values: set[float | str] = set()
        for rest in self._after_ids.get(item, ()):
            for digits, percent in FIGURE.findall(MARKED_OUT_OF.sub(r" \1", rest)):
                value = float(digits.replace(",", ""))
                if value % 1 or (value > len(self.job.items) and value not in g.HTTP_SUCCESSES | g.HTTP_FAILURES):
                    values.add(round(value / 100 if percent else value, 6))
            if (label := LABEL.search(rest)) and classify(label[1])[0] == "word":
                values.add(label[1])
        return values

    @cached_property
    def _after_ids(self) -> dict[str, list[str]]:
        spellings, words = self.job.spellings, re.compile(WORD)
        rests: dict[str, list[str]] = {}
        for line in map(str.casefold, self.job.printed):
            for word in words.finditer(line):
                if word[0] in spellings:
                    rests.setdefault(spellings[word[0]], []).append(line[word.end() :])
                    break
        return rests

    def is_printed(self, token: Token) -> bool:
        return token.role in ("measure", "percentage") and self._source(token) is not None

    def _source(self, token: Token) -> str | None:
        """The one item that printed this figure, "" for a figure of the whole job, or None."""
        value = token.value
        if token.role not in FIGURE_ROLES:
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
