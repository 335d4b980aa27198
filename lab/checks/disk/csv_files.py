"""Records from CSV and its relatives."""

import csv
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from lab.checks.disk.fields import ID_FIELDS, Items, spelling
from lab.checks.disk.outcome import OUTCOME_FIELDS, is_cut_short, is_outcome
from lab.checks.disk.tally import Entry
from lab.errors import LabError
from lab.record.output import Output

DELIMITERS = ",;\t|"
HEADER_WITHIN = 50  # lines
LONGEST_FIELD = 2**31 - 1


def read_table(file: TextIO, path: Path, output: Output, items: Items) -> Iterator[Entry]:
    head = list(islice(file, HEADER_WITHIN))
    if not "".join(head).strip():
        return
    if not (found := _find_header(head, output, items)):
        if len(head) == 1 and any(name.startswith(spelling(head[0].split(",")[0])) for name in ID_FIELDS):
            yield 1, None
            return
        raise LabError(
            f"{path}:1: found neither JSON records nor a header row in UTF-8 (it begins {head[0].strip()[:40]!r}). "
            'Check the option "format", or name the columns in "id_field" and "status_field".'
        )
    skipped, delimiter, header = found
    line = ""

    def lines() -> Iterator[str]:
        nonlocal line
        for line in chain(head[skipped:], file):  # noqa: UP028, as the last line tells whether the file was cut
            yield line
        line = ""

    csv.field_size_limit(LONGEST_FIELD)
    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    for cells in reader:
        place = skipped + reader.line_num
        if (
            not any(map(str.isalnum, "".join(cells))) or _names(cells) == header
        ):  # a job that appends may repeat its header
            continue
        fields = dict(zip(header, cells, strict=False))
        in_open_quote = not line
        in_last_word = not line.endswith(("\n", "\r")) and is_cut_short(header[-1], fields.get(header[-1], ""))
        yield place, None if len(cells) < len(header) or in_open_quote or in_last_word else fields


def _find_header(head: Sequence[str], output: Output, items: Items) -> tuple[int, str, list[str]] | None:
    """How many lines come before the records, the delimiter, and the names of the columns."""
    chosen = [name for name in (output.id_field, output.status_field, output.result_field) if name]
    known = {*ID_FIELDS, *OUTCOME_FIELDS, *map(spelling, chosen)}
    best, best_score = None, (0, 0)
    for index, line in enumerate(head):
        for delimiter in DELIMITERS:
            cells = next(csv.reader([line[:10_000].rstrip("\r\n")], delimiter=delimiter, skipinitialspace=True))
            names = _names(cells)
            if len(names) > 1 and any(map(items.named, cells)):
                if best is None and any(map(is_outcome, cells)):
                    return index, delimiter, _guess_names(cells, items)
                return best
            score = (len(known.intersection(names)), len(names))
            if score[0] and len(names) > 1 and score > best_score:
                best, best_score = (index + 1, delimiter, names), score
        if best_score[0] > 1:
            break
    return best


def _names(cells: Sequence[str]) -> list[str]:
    names = [spelling(cell) for cell in cells]
    while names and not names[-1]:
        names.pop()
    return names


def _guess_names(cells: Sequence[str], items: Items) -> list[str]:
    """Names for a file with no header, from a row that shows an item and an outcome."""
    names = [f"column{number}" for number in range(1, len(cells) + 1)]
    key = next(index for index, cell in enumerate(cells) if items.named(cell))
    names[key] = "id"
    for index, cell in enumerate(cells):
        if index != key and is_outcome(cell):
            names[index] = "status"
            break
    return names
