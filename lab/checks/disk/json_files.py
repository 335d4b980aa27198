"""Records from JSON Lines and from JSON."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from lab.checks.disk.fields import ID_FIELDS, Items, find, is_id, respell, spelling
from lab.checks.disk.outcome import is_outcome
from lab.checks.disk.tally import Entry
from lab.errors import LabError
from lab.record.output import Output

WRAPPERS = frozenset({"results", "items", "rows", "records", "data", "outputs", "entries"})
# The standard decoder, since Python jobs write NaN and the faster ones refuse it.
DECODER = json.JSONDecoder(strict=False)
STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
GAP = re.compile(r"[\s,:\0]*")


def read_lines(file: TextIO, path: Path, output: Output, items: Items) -> Iterator[Entry]:
    whole = False
    stray = 0
    for place, line in enumerate(file, 1):
        line = line.strip(" \t\r\n\0\ufeff,")
        if not line:
            continue
        try:
            value = DECODER.decode(line)
        except (ValueError, RecursionError) as error:
            value = None
            # A kill leaves a brace open. A line that closes them all was written wrong, and may hold a success.
            if line.startswith("{") and _is_closed(line):
                cause = error.msg if isinstance(error, json.JSONDecodeError) else error
                raise LabError(f"{path}:{place}: not JSON ({cause}). Mend the line, or what writes it.") from None
        if isinstance(value, dict | list):
            whole = True
            for fields in _records(value, output, items):
                yield place, fields
        elif line.startswith("{"):
            yield place, None
        else:
            stray = stray or place  # a log line among records does no harm
    if stray and not whole:
        raise LabError(f'{path}:{stray}: this line is not a JSON record, nor is any other. Check the option "format".')


def read_document(file: TextIO, path: Path, output: Output, items: Items) -> Iterator[Entry]:
    """One JSON value or several in a row. The whole records of a value that was cut short still count."""
    text = file.read().rstrip(" \t\r\n\0")
    position, line = 0, 1
    while (start := _skip(text, position)) < len(text):
        line += text.count("\n", position, start)
        try:
            value, position = DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            if not _cut_short(error) or text[start] not in "[{":
                raise LabError(
                    f'{path}:{error.lineno}:{error.colno}: not JSON ({error.msg}). Check the option "format".'
                ) from None
            yield from ((line, fields) for fields in _records(_salvage(text, start), output, items))
            yield line, None
            return
        except (ValueError, RecursionError) as error:
            raise LabError(f'{path}:{line}: unreadable JSON ({error}). Check the option "format".') from None
        yield from ((line, fields) for fields in _records(value, output, items))
        line += text.count("\n", start, position)


def _records(value: object, output: Output, items: Items) -> Iterator[dict[str, object]]:
    """The records in an array, a record, an object that wraps them, or an object keyed by id."""
    if isinstance(value, list):
        for member in value:
            if member is not None:
                yield member if isinstance(member, dict) else {"value": member}
        return
    if not isinstance(value, dict) or not value:
        return
    id_field = output.id_field or "id"
    inner = {name: member for name, member in value.items() if _holds_records(name, member, output, items)}
    if _is_record(value, output, items) and (not inner or any(map(items.named, value.values()))):
        yield value
    elif inner and not any(map(items.named, value)):
        for name, members in inner.items():
            if isinstance(members, list) and is_outcome(name):  # {"done": ["A1"], "failed": ["A2"]}
                for member in members:
                    yield {"state": name, **(member if isinstance(member, dict) else {id_field: member})}
            else:
                yield from _records(members, output, items)
    elif any(map(items.named, value)) or all(isinstance(member, dict) for member in value.values()):
        for name, member in value.items():
            yield {**(member if isinstance(member, dict) else {"value": member}), id_field: name}
    elif not items and all(map(is_outcome, value.values())):
        yield from ({id_field: name, "value": member} for name, member in value.items())
    elif not any(spelling(name) in WRAPPERS and not member for name, member in value.items()):
        yield value


def _is_record(value: dict[str, object], output: Output, items: Items) -> bool:
    if output.id_field:
        return is_id(find(respell(value), output.id_field))
    return any(spelling(name) in ID_FIELDS or items.named(member) for name, member in value.items())


def _holds_records(name: str, member: object, output: Output, items: Items) -> bool:
    if isinstance(member, list) and member:
        first = member[0]
        if isinstance(first, dict):
            return _is_record(first, output, items)
        return is_outcome(name) and bool(items.named(first) or not items)
    if isinstance(member, dict) and member:
        keyed = spelling(name) in WRAPPERS and all(isinstance(inner, dict) for inner in member.values())
        return keyed or any(map(items.named, member))
    return False


def _is_closed(line: str) -> bool:
    bare = STRING.sub("", line)
    return bare.endswith("}") and bare.count("{") == bare.count("}") and line.count('{"') <= line.count("}")


def _cut_short(error: json.JSONDecodeError) -> bool:
    return error.msg.startswith("Unterminated") or not re.search(r"[\]},]", error.doc[error.pos :])


def _salvage(text: str, start: int, outermost: bool = True) -> object:
    """The whole members of the array or wrapper that opens at `start` and never closes."""
    members: list[object] = []
    position = start + 1
    while (position := _skip(text, position)) < len(text):
        try:
            member, position = DECODER.raw_decode(text, position)
        except ValueError:
            break
        members.append(member)
    if text[start] == "[":
        return members
    whole = {str(name): member for name, member in zip(members[::2], members[1::2], strict=False)}
    if outermost and len(members) % 2 and text.startswith(("[", "{"), position):
        name = str(members[-1])
        if spelling(name) in WRAPPERS or (text[position] == "[" and set(respell(whole)).isdisjoint(ID_FIELDS)):
            return _salvage(text, position, outermost=False)
    # Plain fields belong to a record that was cut short, which is no record.
    return whole if all(isinstance(member, dict) for member in whole.values()) else {}


def _skip(text: str, position: int) -> int:
    gap = GAP.match(text, position)
    return gap.end() if gap else position
