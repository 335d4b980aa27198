"""A folder with one file for each item."""

import json
from pathlib import Path

from lab.checks.disk.fields import Items, respell
from lab.checks.disk.outcome import Outcomes, Untold
from lab.checks.disk.truth import SAVED, Disk, Row
from lab.errors import LabError
from lab.record.output import Output

UNFINISHED_SUFFIXES = frozenset({".tmp", ".temp", ".part", ".partial"})
FAILURE_SUFFIXES = frozenset({".error", ".failed"})
EMPTY = Row(False, "empty file")


def read_folder(path: Path, output: Output, items: Items) -> Disk:
    rows: dict[str, Row] = {}
    torn = 0
    for file in sorted(path.rglob("*")):
        name = file.relative_to(path)
        if not file.is_file() or any(part.startswith(".") for part in name.parts):
            continue
        key = _id_of(name, items)
        if (row := _outcome(file, output)) is None:
            torn += 1
        elif rows.get(key, EMPTY) == EMPTY or (not row.ok and row != EMPTY):
            rows[key] = row
    return Disk(exists=True, rows=rows, torn=torn)


def _id_of(name: Path, items: Items) -> str:
    """The stem, unless a longer or shorter form of the name is an item: "a/b", "b.txt" or the "b" of "b.tar.gz"."""
    forms = (name.with_suffix("").as_posix(), name.stem, name.as_posix(), name.name, Path(name.stem).stem)
    return next(filter(None, map(items.named, forms)), name.stem)


def _outcome(file: Path, output: Output) -> Row | None:
    suffix = file.suffix.casefold()
    if suffix in UNFINISHED_SUFFIXES:
        return None
    if suffix in FAILURE_SUFFIXES:
        return Row(False, "error")
    if not file.stat().st_size:
        return EMPTY
    if suffix != ".json":
        return SAVED
    try:
        value = json.loads(file.read_bytes())
    except (ValueError, RecursionError):
        return None
    record = respell(value) if isinstance(value, dict) else {}
    try:
        return Outcomes(record, output).tell(record)
    except Untold as cause:
        if output.status_field:
            raise LabError(f"{file}: {cause}") from None
        return SAVED  # here the file itself is the sign of success
