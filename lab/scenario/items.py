"""Lists of items, typed as ranges, lists or comma-separated lines."""

import re
from collections.abc import Iterator

from msgspec import Struct

from lab.scenario.mistakes import Position, quoted, refusal
from lab.scenario.nodes import Node, Scalar, described, entries_of

MOST_ITEMS = 100_000
MOST_ITEMS_IN_ALL = 1_000_000  # over one file's job, rules and combinations
DIGITS = re.compile(r"([0-9]{1,18})")


class _Range(Struct, frozen=True):
    prefix: str
    numbers: range
    width: int
    suffix: str

    def item(self, number: int) -> str:
        return f"{self.prefix}{number:0{self.width}}{self.suffix}"


class ItemReader:
    """Reads the lists of one file, and keeps count of how much their ranges have made."""

    def __init__(self) -> None:
        self.total = 0

    def read(self, node: Node) -> dict[str, Position]:
        items: dict[str, Position] = {}
        for entry in _entries(node):
            span = _span(entry)
            count = len(span.numbers) if span else 1
            if len(items) + count > MOST_ITEMS:
                raise refusal(entry.at, f"more than {MOST_ITEMS:,} items.")
            self.total += count
            if self.total > MOST_ITEMS_IN_ALL:
                raise refusal(entry.at, f"the file's rules and combinations list over {MOST_ITEMS_IN_ALL:,} items.")
            for item in map(span.item, span.numbers) if span else [entry.text]:
                if item in items:
                    raise refusal(entry.at, f"the item {quoted(item)} is listed twice.")
                items[item] = entry.at
        return items


def _entries(node: Node) -> Iterator[Scalar]:
    if not isinstance(node, Scalar):
        for entry in entries_of(node):
            if not isinstance(entry, Scalar) or not entry.text.strip() or not entry.text.isprintable():
                raise refusal(entry.at, f"an item must be an id or a range such as A1..A13, not {described(entry)}.")
            yield entry
        return
    ends = re.split(r"\s*(?:[-–…]|\sto\s)\s*", node.text, maxsplit=1) if len(node.text) < 100 else []
    if len(ends) == 2 and (span := _between(*ends)) and len(span.numbers) > 1:
        raise refusal(node.at, f"write a range as {'..'.join(ends)}, or one item as [{node.text}].")
    for word in re.split(r"[,\n]", node.text):
        if word.strip():
            yield Scalar(node.at, word.strip())


def _span(entry: Scalar) -> _Range | None:
    first, dots, last = entry.text.partition("..")
    if not dots:
        return None
    span = _between(first.strip(), last.strip()) if len(entry.text) < 250 else None
    if span is None:
        raise refusal(entry.at, f"{quoted(entry.text)} is not a range. Its ends must differ in one number: A1..A13.")
    if not span.numbers:
        raise refusal(entry.at, f"the range {quoted(entry.text)} runs backwards.")
    return span


def _between(first: str, last: str) -> _Range | None:
    start, end = DIGITS.split(first), DIGITS.split(last)  # numbers are at the odd places
    if len(start) > 1 and not start[-1] and DIGITS.fullmatch(last):  # A1..13
        end = [*start[:-2], last, ""]
    if len(start) != len(end) or len(start) == 1:
        return None
    place, *others = [place for place, part in enumerate(start) if part != end[place]] or [len(start) - 2]
    if others or place % 2 == 0:
        return None
    low, high = start[place], end[place]
    width = len(low) if low.startswith("0") else 1
    if f"{int(high):0{width}}" != high:
        return None
    return _Range("".join(start[:place]), range(int(low), int(high) + 1), width, "".join(start[place + 1 :]))
