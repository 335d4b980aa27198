"""What a run changes in a baseline."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from lab.baseline.entry import Baseline, Entry, Key


def revised(baseline: Baseline, endings: Iterable[Entry], whole: bool) -> Baseline:
    """Only a whole run, with no inconclusive trial of that key, can show that a failure is gone."""
    seen: dict[Key, set[Entry]] = defaultdict(set)
    for ending in endings:
        seen[ending.key].add(ending)
    entries = dict(baseline)
    for key, its in seen.items():
        told = {ending for ending in its if ending.verdict != "inconclusive"}
        entries[key] = tuple(_entries(baseline.get(key, ()), told, whole and told == its))
    return {key: listed for key, listed in entries.items() if listed}


def changes(before: Baseline, after: Baseline) -> Iterator[str]:
    old, new = ({entry for listed in each.values() for entry in listed} for each in (before, after))
    for entry in sorted(old ^ new, key=lambda entry: (entry.key, entry in new, entry.failure)):
        remarks = ", sometimes" * entry.sometimes + f" ({entry.note})" * bool(entry.note)
        yield f"{'+' if entry in new else '-'} {entry.key}: {entry.failure}{remarks}"


def _entries(listed: tuple[Entry, ...], endings: Collection[Entry], conclusive: bool) -> Iterator[Entry]:
    gone = [entry for entry in listed if conclusive and not entry.sometimes and not any(map(entry.covers, endings))]
    kept = [entry for entry in listed if entry not in gone]
    note = "; ".join(dict.fromkeys(entry.note for entry in gone if entry.note))
    unlisted = [each for each in endings if not each.passes and not any(entry.covers(each) for entry in kept)]
    for entry in (*kept, *(replace(each, note=note) for each in unlisted)):
        mixed = {entry.covers(each) for each in endings} == {True, False}
        yield replace(entry, sometimes=entry.sometimes or mixed)
