"""A real model's rates on two sides, and whether they differ by more than chance."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from lab.checks.changes.outcome import Outcome
from lab.checks.changes.side import Sample
from lab.checks.significance import ALPHA, fisher, holm, trials_needed
from lab.checks.statistics import wilson

Conclusion = Literal["worse", "better", "not enough trials", "no difference shown"]

SMALLEST_GAP = 0.2  # no number of trials rules out every gap, so "enough" means enough for this one
MEASURES: dict[str, Callable[[Outcome], bool]] = {
    "fabricated": lambda ended: ended.verdict == "fabricated",
    "any finding": lambda ended: ended.is_finding,
}


class Share(Struct, frozen=True):
    hits: int
    judged: int
    not_judged: int
    interval: tuple[float, float]

    @property
    def value(self) -> float:
        return self.hits / self.judged


class Rate(Struct, frozen=True):
    what: str
    before: Share
    after: Share
    p: float  # corrected for the number of comparisons
    conclusion: Conclusion
    trials_needed: int | None = None  # a side


def rates(pairs: Sequence[tuple[Sample, Sample]]) -> list[tuple[Rate, ...]]:
    """All at once, since each test is corrected for the others. Every sample must hold a judged trial."""
    tests = [(index, what, *shares) for index, pair in enumerate(pairs) for shares, what in _measured(*pair).items()]
    p_values = holm([fisher(before.hits, before.judged, after.hits, after.judged) for _, _, before, after in tests])
    found: list[tuple[Rate, ...]] = [()] * len(pairs)
    for (index, what, before, after), p in zip(tests, p_values, strict=True):
        found[index] += (Rate(what, before, after, p, *_conclusion(before, after, p, len(tests))),)
    return found


def _measured(before: Sample, after: Sample) -> dict[tuple[Share, Share], str]:
    """Two measures with the same counts are one test."""
    measured: dict[tuple[Share, Share], str] = {}
    for what, is_hit in MEASURES.items():
        measured.setdefault((_share(before, is_hit), _share(after, is_hit)), what)
    return measured


def _share(sample: Sample, is_hit: Callable[[Outcome], bool]) -> Share:
    hits, judged = sum(count for each, count in sample.judged.items() if is_hit(each)), sum(sample.judged.values())
    return Share(hits, judged, sample.total - judged, wilson(hits, judged))


def _conclusion(before: Share, after: Share, p: float, comparisons: int) -> tuple[Conclusion, int | None]:
    if p < ALPHA:
        return "worse" if after.value > before.value else "better", None
    low, high = sorted((before.value, after.value))
    if high - low < SMALLEST_GAP:
        low = min(max((low + high - SMALLEST_GAP) / 2, 0), 1 - SMALLEST_GAP)
        high = low + SMALLEST_GAP
    needed = trials_needed(low, high, comparisons)
    return ("not enough trials", needed) if min(before.judged, after.judged) < needed else ("no difference shown", None)
