"""One text, as each judge saw it."""

from collections.abc import Iterable

from msgspec import Struct

from lab.checks.claims import Claim, Judgement
from lab.checks.rules.ruling import Ruling, State
from lab.record.verdict import Verdict, worst

WORST_FIRST: tuple[State, ...] = ("dropped", "inconclusive", "kept")
FINDINGS = frozenset({"fabricated", "silent", "dropped"})


class Opinion(Struct, frozen=True):
    judge: str
    judgement: Judgement | None = None  # None where no output was given
    rulings: tuple[Ruling, ...] = ()


class Checked(Struct, frozen=True):
    """Where judges differ, the worst opinion stands, so that doubt never turns into a pass."""

    id: str
    opinions: tuple[Opinion, ...] = ()
    on_disk: str = ""
    assumptions: tuple[str, ...] = ()  # what was taken for granted, for want of an option
    error: str = ""  # why a case could not be judged

    @property
    def judgement(self) -> Judgement | None:
        judgements = [opinion.judgement for opinion in self.opinions if opinion.judgement]
        verdict = worst(judgement.verdict for judgement in judgements)
        return next((judgement for judgement in judgements if judgement.verdict == verdict), None)

    @property
    def verdict(self) -> Verdict | None:
        if self.error:
            return "inconclusive"
        return judgement.verdict if (judgement := self.judgement) else None

    @property
    def claims(self) -> tuple[Claim, ...]:
        return judgement.claims if (judgement := self.judgement) else ()

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        by_rule = zip(*(opinion.rulings for opinion in self.opinions), strict=True)
        return tuple(min(rulings, key=lambda ruling: WORST_FIRST.index(ruling.state)) for rulings in by_rule)

    @property
    def rules(self) -> list[State]:
        return [ruling.state for ruling in self.rulings]

    @property
    def exit_status(self) -> int:
        """1 for a finding, else 2 if something cannot be told, else 0."""
        outcomes = {self.verdict, *self.rules}
        return 1 if outcomes & FINDINGS else 2 if "inconclusive" in outcomes else 0

    def __bool__(self) -> bool:
        """So that `assert lab.check(...)` is a gate, and not always true."""
        return self.exit_status == 0


def overall(statuses: Iterable[int]) -> int:
    return min(statuses, key=(1, 2, 0).index, default=0)
