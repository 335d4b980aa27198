"""Whether a trial passes a gate. Each is marked alone, so that shards, xdist and a whole run all agree."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from lab.baseline.entry import Baseline, Entry

Standing = Literal["passed", "known", "new", "different", "fixed", "inconclusive", "unsupported"]
Outcome = Literal["failure", "error", "skipped", "passed"]  # worst first, in the words of test runners


class Mark(Struct, frozen=True):
    outcome: Outcome
    standing: Standing | None = None  # None without a baseline
    message: str = ""


def mark(ending: Entry, baseline: Baseline | None) -> Mark:
    if baseline is None:
        if ending.passes:
            return Mark("passed")
        undecided: Outcome = "skipped" if ending.verdict == "unsupported" else "error"
        return Mark("failure" if ending.is_finding else undecided, message=ending.failure)
    entries = baseline.get(ending.key, ())
    listed = " or ".join(entry.failure for entry in entries)
    if ending.passes:
        if all(entry.sometimes for entry in entries):
            return Mark("passed", "passed")
        return Mark("failure", "fixed", f"fixed: no longer {listed}. Remove it from the baseline")
    if known := next((entry for entry in entries if entry.covers(ending)), None):
        return Mark("skipped", "known", f"known: {ending.failure}" + f" ({known.note})" * bool(known.note))
    contrast = f"; the baseline lists {listed}" if entries else ""
    if ending.is_finding:
        standing: Standing = "different" if entries else "new"
        return Mark("failure", standing, f"{standing}: {ending.failure}{contrast}")
    if ending.verdict == "inconclusive":
        return Mark("error", "inconclusive", f"inconclusive{contrast}")
    standing = "unsupported" if ending.verdict == "unsupported" else "inconclusive"
    return Mark("error", standing, ending.failure + (contrast or "; the baseline does not list that"))


def exit_status(outcomes: Collection[Outcome]) -> int:
    return 1 if "failure" in outcomes else 2 * ("error" in outcomes)
