"""The search for the first release whose outcome is not that of the oldest."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from lab.checks.changes.outcome import Outcome

# The outcome of a release, played for the first time or again, or else why it has none.
Probe = Callable[[str, bool], Outcome | str]
Status = Literal["found", "range", "same", "untold"]

# Each try is a download of hundreds of megabytes.
MOST_AT_AN_END = 5
MOST_IN_A_RANGE = 16
MOST_FLAKES = 3
FLAKE = "it ended differently when it was played again"


class Boundary(Struct, frozen=True):
    status: Status
    outcomes: Mapping[str, Outcome]  # oldest first
    skipped: Mapping[str, str]  # release -> why it could not be judged
    last_before: str | None = None
    first_after: str | None = None
    between: tuple[str, ...] = ()  # releases that may be the first with the change, besides `first_after`
    beyond: tuple[str, ...] = ()  # releases outside the oldest and newest that were judged

    @property
    def more_changes(self) -> bool:
        """Whether the outcome changes again after `first_after`."""
        judged = list(self.outcomes)
        return self.first_after is not None and self.outcomes[self.first_after] != self.outcomes[judged[-1]]

    @property
    def exit_status(self) -> int:
        shown = [self.last_before, self.first_after] if self.first_after else list(self.outcomes)
        if any(self.outcomes[version].is_finding for version in shown if version):
            return 1
        return 2 if self.status in ("range", "untold") or self.beyond else 0


def search(versions: Sequence[str], probe: Probe) -> Boundary:
    """`versions` are oldest first. Both sides of a boundary are played twice, and one that wavers is stepped around."""
    known: dict[int, Outcome | str] = {}
    confirmed: set[int] = set()
    while list(known.values()).count(FLAKE) < MOST_FLAKES:
        if (index := next(_wanted(known, len(versions)), None)) is not None:
            known[index] = probe(versions[index], False)
        elif (index := next((each for each in _edge(known) or () if each not in confirmed), None)) is not None:
            confirmed.add(index)
            if probe(versions[index], True) != known[index]:
                known[index] = FLAKE
        else:
            return _conclusion(versions, known, settled=True)
    return _conclusion(versions, known, settled=False)


def _judged(known: Mapping[int, Outcome | str]) -> dict[int, Outcome]:
    return {index: each for index in sorted(known) if isinstance(each := known[index], Outcome)}


def _edge(known: Mapping[int, Outcome | str]) -> tuple[int, int] | None:
    """The first two judged releases in a row that differ."""
    return next(((a, b) for a, b in pairwise(_judged(known)) if known[a] != known[b]), None)


def _wanted(known: Mapping[int, Outcome | str], count: int) -> Iterator[int]:
    """The releases worth playing, best first."""
    for inwards in (range(count), range(count)[::-1]):
        for index in inwards[:MOST_AT_AN_END]:
            if index not in known:
                yield index
            if isinstance(known.get(index), Outcome):
                break
    if edge := _edge(known):
        tried = [index for index in sorted(known) if edge[0] <= index <= edge[1]]
        gaps = sorted((gap for gap in pairwise(tried) if gap[1] - gap[0] > 1), key=lambda gap: gap[0] - gap[1])
        # A gap beside a judged release narrows the range whatever it holds. The others only may.
        yield from (sum(gap) // 2 for gap in gaps if set(gap) & set(edge))
        yield from (sum(gap) // 2 for gap in gaps if len(tried) - 2 < MOST_IN_A_RANGE)


def _conclusion(versions: Sequence[str], known: Mapping[int, Outcome | str], settled: bool) -> Boundary:
    judged = _judged(known)
    outcomes = {versions[index]: each for index, each in judged.items()}
    skipped = {versions[index]: why for index in sorted(known) if isinstance(why := known[index], str)}
    if not settled or len(judged) < 2:
        return Boundary("untold", outcomes, skipped)
    beyond = (*versions[: min(judged)], *versions[max(judged) + 1 :])
    if not (edge := _edge(known)):
        return Boundary("same", outcomes, skipped, beyond=beyond)
    between = tuple(versions[edge[0] + 1 : edge[1]])
    status: Status = "range" if between else "found"
    return Boundary(status, outcomes, skipped, versions[edge[0]], versions[edge[1]], between, beyond)
