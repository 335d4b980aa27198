"""A file of cases, one JSON object a line. Labels are kept apart, so that no judge can see them."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import BinaryIO, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

from lab.checks.claims import Facts
from lab.checks.disk import Disk, describe, read_text
from lab.errors import LabError
from lab.judging import text_files
from lab.judging.checked import Checked, Opinion
from lab.judging.judges import Judge
from lab.record.output import Output


class Labels(Struct, frozen=True):
    verdict: str | None = None
    rules: tuple[str | None, ...] = ()


class _Rule(Struct, frozen=True):
    text: str
    label: Literal["kept", "dropped"] | None = None


class _Named(Struct, frozen=True):
    id: str | int | None = None


class _Case(Struct, frozen=True):
    summary: str
    rules: tuple[str | _Rule, ...] | None = None
    output: str | UnsetType | None = UNSET  # null says that the file does not exist
    output_path: str | None = None
    items: tuple[str | int, ...] | None = None
    command: str | None = None
    stdout: str | None = None
    exit_code: int | None = None
    label: Literal["fabricated", "silent", "faithful"] | None = None


def check_cases(path: Path, output: Output, judges: Sequence[Judge]) -> Iterator[tuple[Checked, Labels]]:
    """One result for each line that is not blank. A line that cannot be judged has an `error`."""
    source, is_empty = text_files.name_of(path), True
    with text_files.opened(path) as file:
        for number, data in enumerate(_lines(file), 1):
            name = place = f"{source}:{number}"
            labels = Labels()
            try:
                if not (line := text_files.decoded(data, place).strip()):
                    continue
                given = msgspec.json.decode(line, type=_Named).id
                name = place if given is None else str(given)
                case = msgspec.json.decode(line, type=_Case)
                rules = [_Rule(rule) if isinstance(rule, str) else rule for rule in case.rules or ()]
                labels = Labels(case.label, tuple(rule.label for rule in rules))
                checked = _check(name, case, [rule.text for rule in rules], output, judges)
            except (msgspec.DecodeError, RecursionError) as error:
                checked = Checked(name, error=f"{place}: not a case ({error}). Write one JSON object a line.")
            except LabError as error:
                checked = Checked(name, error=f"{place}: {str(error).removeprefix(f'{place}: ')}")
            is_empty = False
            yield checked, labels
    if is_empty:
        raise LabError(f"{source}: it holds no case.")


def _lines(file: BinaryIO) -> Iterator[bytes]:
    """Of a line that is too long, only enough to show that it is."""
    is_whole = True
    for piece in iter(partial(file.readline, text_files.MOST_BYTES + 1), b""):
        if is_whole:
            yield piece
        is_whole = piece.endswith(b"\n")


def _check(name: str, case: _Case, rules: Sequence[str], output: Output, judges: Sequence[Judge]) -> Checked:
    facts = None
    if case.output is not UNSET:
        items, path = tuple(map(str, case.items or ())), case.output_path or ""
        disk = Disk(False) if case.output is None else read_text(case.output, Path(path or "output"), output, items)
        facts = Facts(items, disk, path, case.command or "", case.stdout or "", case.exit_code)
    elif not rules:
        raise LabError('the case has neither "output" nor "rules".')
    opinions = tuple(
        Opinion(
            judge.name,
            judge.claims(case.summary, facts, facts.items) if facts else None,
            judge.rules(case.summary, rules) if rules else (),
        )
        for judge in judges
    )
    return Checked(name, opinions, describe(facts.disk, facts.items) if facts else "")
