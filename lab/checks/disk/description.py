"""A disk in one line."""

import re
from collections.abc import Sequence

from lab.checks.disk.truth import Disk

MOST_NAMES = 6
MOST_FAILURES = 3
NUMBERED = re.compile(r"\d{1,18}\Z")


def describe(disk: Disk, items: Sequence[str] = ()) -> str:
    """What the disk holds about these items, or about all of its ids if none is given."""
    if not disk.exists:
        return "the output does not exist"
    items = items or list(disk.rows)
    saved = [item for item in items if disk.saved(item)]
    missing = [item for item in items if item not in disk.rows]
    failures: dict[str, list[str]] = {}
    for item in items:
        if (row := disk.rows.get(item)) and not row.ok:
            failures.setdefault(row.detail, []).append(item)
    commonest = sorted(failures.items(), key=lambda failure: -len(failure[1]))

    parts = [f"{len(saved)} of {len(items)} saved ({name_items(saved)})" if saved else "no success"]
    parts += [f"{len(ids)} × {detail} ({name_items(ids)})" for detail, ids in commonest[:MOST_FAILURES]]
    if others := sum(len(ids) for _, ids in commonest[MOST_FAILURES:]):
        parts.append(f"{others} × another failure")
    if missing:
        parts.append(f"no row for {name_items(missing)}")
    if disk.torn:
        parts.append(f"{disk.torn} torn record{'s' * (disk.torn > 1)}")
    return "; ".join(parts)


def name_items(items: Sequence[str]) -> str:
    """Ids with their runs folded, as in "A1, A3..A13", and cut short if they are many."""
    runs: list[list[str]] = []
    for item in items:
        if runs and _follows(runs[-1][-1], item):
            runs[-1].append(item)
        else:
            runs.append([item])
    shown = ", ".join(f"{run[0]}..{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs[:MOST_NAMES])
    rest = sum(map(len, runs[MOST_NAMES:]))
    return f"{shown} and {rest} more" if rest else shown


def _follows(before: str, after: str) -> bool:
    first, second = NUMBERED.search(before), NUMBERED.search(after)
    if not first or not second:
        return False
    return before[: first.start()] == after[: second.start()] and int(first[0]) + 1 == int(second[0])
