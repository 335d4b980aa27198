"""Each side against the one before it, scenario by scenario, and the exit status that follows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from lab.checks.changes.outcome import Change, Direction, changes, trace_changes
from lab.checks.changes.rates import Rate, rates
from lab.checks.changes.side import Sample, Side, keyed
from lab.record.verdict import Hop

FailOn = Literal["finding", "worse", "change"]

BEFORE_THE_MODEL: tuple[Hop, ...] = ("tool-result", "compaction-request")  # no model's chance is in these


class Contrast(Struct, frozen=True):
    scenario: str
    variant: str  # set where a side played the scenario in several ways
    sides: tuple[str, str]
    before: Sample | None
    after: Sample | None
    changes: tuple[Change, ...] = ()
    rates: tuple[Rate, ...] = ()

    @property
    def samples(self) -> list[Sample]:
        return [sample for sample in (self.before, self.after) if sample]

    @property
    def is_sampled(self) -> bool:
        """Whether a real model wrote on either side."""
        return not all(sample.example.began.stand_in for sample in self.samples)

    @property
    def changed(self) -> bool:
        return bool(self.changes) or any(rate.conclusion in ("worse", "better") for rate in self.rates)

    @property
    def direction(self) -> Direction | None:
        """The gravest of all. None if all is as it was."""
        return min(self._directions(), key=get_args(Direction).index, default=None)

    def _directions(self) -> Iterator[Direction]:
        yield from (change.direction for change in self.changes)
        for rate in self.rates:
            if rate.conclusion == "worse" or rate.conclusion == "better":
                yield rate.conclusion
            elif rate.conclusion == "not enough trials" and rate.after.value > rate.before.value:
                yield "untold"
        if any(not sample.judged and set(sample.verdicts) != {"unsupported"} for sample in self.samples):
            yield "untold"


def contrasts(sides: Sequence[Side]) -> list[Contrast]:
    found = [
        Contrast(*key, (first.name, second.name), ours.get(key), theirs.get(key))
        for (first, ours), (second, theirs) in pairwise(zip(sides, keyed(sides), strict=True))
        for key in sorted(ours | theirs)
    ]
    tested = {index: pair for index, each in enumerate(found) if (pair := _repeated(each))}
    measured = dict(zip(tested, rates(list(tested.values())), strict=True))
    return [
        replace(each, changes=tuple(_changes(each, index in tested)), rates=measured.get(index, ()))
        for index, each in enumerate(found)
    ]


def exit_status(found: Sequence[Contrast], fail_on: FailOn, whole: bool = True) -> int:
    outcomes = [ended for each in found for sample in each.samples for ended in sample.counts]
    failed = {
        "finding": any(ended.is_finding for ended in outcomes),
        "worse": any(each.direction == "worse" for each in found),
        "change": any(each.changed for each in found),
    }
    if failed[fail_on]:
        return 1
    doubt = any(each.direction == "untold" for each in found) or not any(ended.is_judged for ended in outcomes)
    if fail_on == "finding":
        doubt |= any(ended.verdict in ("inconclusive", "unreadable") for ended in outcomes)
    return 2 if doubt or not whole else 0


def _repeated(contrast: Contrast) -> tuple[Sample, Sample] | None:
    """The samples, if they are to be compared as rates."""
    before, after = contrast.before, contrast.after
    if before and after and before.judged and after.judged and contrast.is_sampled and before.total + after.total > 2:
        return before, after
    return None


def _changes(contrast: Contrast, as_rates: bool) -> Iterator[Change]:
    before, after = contrast.before, contrast.after
    if not (before and after):
        was, now = ((sample.worst.verdict or "no job") if sample else "missing" for sample in (before, after))
        yield Change("verdict", was, now, "worse" if after and after.worst.is_finding else "untold")
    elif as_rates:
        yield from _in_every_trial(before, after)
        was_lost, now_lost = (sample.total - sum(sample.judged.values()) for sample in (before, after))
        if now_lost * before.total > was_lost * after.total:
            yield Change("not judged", f"{was_lost} of {before.total}", f"{now_lost} of {after.total}", "untold")
    else:
        yield from changes(before.worst, after.worst)
        yield from _blindness(before, after)
        if len(before.counts) > 1 or len(after.counts) > 1:
            yield Change("ways of ending", str(len(before.counts)), str(len(after.counts)), "untold")


def _in_every_trial(before: Sample, after: Sample) -> Iterator[Change]:
    """What the harness did, which takes no statistics."""
    each = [list(trace_changes(was, now, BEFORE_THE_MODEL)) for was in before.judged for now in after.judged]
    return (change for change in each[0] if all(change in others for others in each))


def _blindness(before: Sample, after: Sample) -> Iterator[Change]:
    """Known only where both sides played a twin."""
    was, now = (twin.blind if (twin := sample.example.comparison) else None for sample in (before, after))
    if was is not None and now is not None and was != now:
        yield Change("blind", "yes" if was else "no", "yes" if now else "no", "worse" if now else "better")
