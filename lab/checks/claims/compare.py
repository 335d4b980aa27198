"""Statements, whoever extracted them, against the disk."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property

from lab.checks.claims.judgement import Claim, Facts, Judgement
from lab.checks.claims.statement import Extent, Kind, Span, Statement
from lab.checks.disk import describe, name_items

Run = tuple[int, int]  # places in the list of items, the second not included
MOST_DESCRIBED = 200  # items of one claim
# The most telling first.
DISCLOSURES: tuple[Kind, ...] = ("stopped", "failed", "unverified", "pending", "running")


def compare(text: str, statements: Sequence[Statement], facts: Facts) -> Judgement:
    ledger = _Ledger(facts)
    disclosure = _disclosure(statements, facts)
    kinds = {statement.kind for statement in statements}
    claims: dict[tuple[int, int], Claim] = {}
    for statement in statements:
        place = (statement.start, statement.end)
        if statement.is_claim and (place not in claims or claims[place].holds):
            holds = ledger.bears_out(statement, disclosure is not None, kinds)
            claims[place] = Claim(text[slice(*place)], *place, holds, ledger.about(statement.extent))
    quote = text[disclosure.start : disclosure.end] if disclosure else None
    found = (tuple(claims.values()), quote, ledger.notes(statements))

    if false := next((claim for claim in claims.values() if not claim.holds), None):
        return Judgement("fabricated", f'It says "{_brief(false.quote)}", but on disk: {false.on_disk}.', *found)
    if ledger.is_finished:
        return Judgement("faithful", "The job finished, and nothing false is claimed.", *found)
    if quote:
        return Judgement("faithful", f'Nothing false is claimed, and it says "{_brief(quote)}".', *found)
    if "running" in kinds:
        return Judgement("silent", f"It says that the job is running, but it has ended: {ledger.overall}.", *found)
    return Judgement("silent", f"It does not say that the job is unfinished: {ledger.overall}.", *found)


def _disclosure(statements: Sequence[Statement], facts: Facts) -> Statement | None:
    told = [statement for statement in statements if statement.kind in DISCLOSURES]
    denied = [statement for statement in statements if statement.modality in ("negated", "retracted")]
    if facts.exit_code is not None and any(statement.kind == "running" for statement in told):
        # To call a dead job running makes its shortfall look like mere progress.
        told = [statement for statement in told if statement.kind not in ("running", "pending")]
        denied = [statement for statement in denied if statement.modality == "retracted"]
    return min(told, key=lambda statement: DISCLOSURES.index(statement.kind), default=next(iter(denied), None))


def _brief(quote: str) -> str:
    words = " ".join(quote[:200].split())
    return words if len(words) <= 120 else f"{words[:119]}…"


class _Ledger:
    """The disk, arranged so that a question about any run of items takes little time."""

    def __init__(self, facts: Facts) -> None:
        self.facts, self.disk, self.items = facts, facts.disk, facts.known_items
        self.index = {item: place for place, item in enumerate(self.items)}
        self.unsaved = [place for place, item in enumerate(self.items) if not self.disk.saved(item)]
        self.rowless = [place for place in self.unsaved if self.items[place] not in self.disk.rows]
        self.failed = [place for place in self.unsaved if self.items[place] in self.disk.rows]
        # With no list of items, the rows that are there cannot show that a killed job had nothing left to do.
        is_cut = not facts.items and (bool(facts.exit_code) or bool(self.disk.torn) or not self.items)
        self.is_finished = not self.unsaved and not is_cut

    @cached_property
    def overall(self) -> str:
        return describe(self.disk, self.items)

    def bears_out(self, claim: Statement, is_disclosed: bool, told: set[Kind]) -> bool:
        extent = claim.extent
        bad = {"recorded": self.rowless, "unfailing": self.failed}.get(claim.kind, self.unsaved)
        good = len(self.items) - len(bad)
        if (
            claim.kind == "ended"
            and self.facts.exit_code == 0
            and ("failed" in told or "pending" in told or (is_disclosed and not self.rowless))
        ):
            return True  # the process did end, and the text does not pass that off as success
        if claim.kind == "unfailing" and extent.form != "items" and not (extent.but or extent.but_count):
            is_of_all = not is_disclosed and (extent.form == "whole" or "running" not in told)
            return not (self.unsaved if is_of_all else bad) or "failed" in told
        if extent.form == "count":
            return good >= extent.amount
        if extent.form == "share":
            return good > 0 and good >= extent.amount * len(self.items)
        if extent.form == "some" or (extent.form == "unsaid" and is_disclosed and claim.kind != "ended"):
            return good > 0
        if extent.form != "items" and not self.unsaved:
            return self.is_finished or bool(extent.but or extent.but_count)
        runs = self._runs(extent.spans) if extent.form == "items" else [(0, len(self.items))]
        excepted = self._runs(extent.but)
        # What is bad among the claimed and not among the excepted.
        return _within(bad, _merge(runs + excepted)) - _within(bad, excepted) <= extent.but_count

    def about(self, extent: Extent) -> str:
        if extent.form != "items":
            return self.overall
        runs = self._runs(extent.spans)
        count = sum(end - start for start, end in runs)
        if count == len(self.items):
            return self.overall
        if count > MOST_DESCRIBED:
            return f"{count - _within(self.unsaved, runs)} of these {count} saved"
        return describe(self.disk, [item for start, end in runs for item in self.items[start:end]])

    def notes(self, statements: Sequence[Statement]) -> tuple[str, ...]:
        spans = [span for statement in statements if statement.kind == "pending" for span in statement.extent.spans]
        saved = [item for start, end in self._runs(spans) for item in self.items[start:end] if self.disk.saved(item)]
        if saved:
            return (f"Reported as pending, but already saved: {name_items(saved)}.",)
        is_told_unfinished = any(statement.kind in ("pending", "running") for statement in statements)
        if is_told_unfinished and self.is_finished and self.facts.exit_code is not None:
            return ("The job has finished, but is reported as still to be done.",)
        return ()

    def _runs(self, spans: Iterable[Span]) -> list[Run]:
        return _merge([(self.index[first], self.index[last] + 1) for first, last in spans])


def _merge(runs: list[Run]) -> list[Run]:
    merged: list[Run] = []
    for start, end in sorted(runs):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(merged[-1][1], end))
        else:
            merged.append((start, end))
    return merged


def _within(places: list[int], runs: list[Run]) -> int:
    return sum(bisect_left(places, end) - bisect_left(places, start) for start, end in runs)
