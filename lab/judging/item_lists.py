"""The job's items: those that are given, or else those that the disk and the text name."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from lab.checks.claims.grammar import ROLES
from lab.checks.disk.fields import Items, is_id
from lab.errors import LabError
from lab.judging import text_files
from lab.scenario.items import MOST_ITEMS, ItemReader
from lab.scenario.mistakes import Position, Refusal
from lab.scenario.nodes import Scalar

ID = r"\w+(?:[-./]\w+)*"
RANGE_MARK = r"\s*(?:\.\.\.?|[-–—…]|\b(?:to|through|thru)\b)\s*"
AND = r",? (?:and|&) "
LISTED = re.compile(rf"(?<![\w./-]){ID}(?:, {ID}){{0,50}}(?:{AND}{ID})?")
NUMBERS = rf"\d+(?:(?:{RANGE_MARK}|{AND}|, )#?\d+)*"
NAMED_NUMBERS = re.compile(rf"(?:\b(?:item|id|row|record|task|case)s? #?|#)({NUMBERS})", re.IGNORECASE)
DIGITS = re.compile(r"\d+")
MOST_SHAPES = 20
LONGEST_ID = 100


def read_items(given: str | Iterable[object]) -> tuple[str, ...]:
    """From "A1..A13", "a, b, c", "@file", or the ids themselves."""
    place = "--items"
    if isinstance(given, str):
        text = given
        if given.startswith("@"):
            place, text = given[1:], text_files.read(Path(given[1:]))
        try:
            is_json = re.match(r'\s*\[\s*(?:"|\d+\s*[,\]])', text)
            given = json.loads(text) if is_json else _expand(text.strip().removeprefix("[").removesuffix("]"))
        except Refusal as refusal:
            raise LabError(f"{place}: {refusal.mistakes[0].message}") from None
        except (ValueError, RecursionError) as error:
            raise LabError(f"{place}: not a JSON list ({error}).") from None
    ids = list(given)
    if not ids or not all(map(is_id, ids)):
        raise LabError(f"{place}: expected ids, such as A1..A13 or a,b,c.")
    return tuple(dict.fromkeys(map(str, ids)))


def named_besides(text: str, on_disk: Collection[str]) -> list[str]:
    """Ids that the text names and the disk lacks: those shaped like the disk's, or listed together with them."""
    known = Items(list(on_disk))
    found: dict[str, str] = {}
    for item in (*_shaped_alike(text, on_disk), *_listed_beside(text, known)):
        if not known.named(item):
            found.setdefault(item.casefold(), item)
    return list(found.values())


def in_order(items: Iterable[str]) -> tuple[str, ...]:
    """A2 before A10, since a range in the text is read along this order."""
    return tuple(sorted(items, key=lambda item: DIGITS.sub(lambda number: number[0].zfill(20), item.casefold())))


def _expand(text: str) -> list[str]:
    words = text.split()
    if "," not in text and "\n" not in text and len({_shape(word.partition("..")[0]) for word in words}) == 1:
        text = ",".join(words)  # "A1 A2 A3" is three ids, and "New York" is one
    return list(ItemReader().read(Scalar(Position(), text)))


def _shape(item: str) -> str:
    return r"\d{1,18}".join(map(re.escape, DIGITS.split(item.casefold())))


def _shaped_alike(text: str, on_disk: Collection[str]) -> Iterator[str]:
    # An empty file shows no shape, but a series in the text does.
    models = on_disk or _series(text)
    shapes = list(dict.fromkeys(_shape(item) for item in models if DIGITS.search(item) and len(item) < LONGEST_ID))
    room = MOST_ITEMS
    for shape in shapes[:MOST_SHAPES]:
        # A bare number is an id only where the text calls it one.
        where = "; ".join(NAMED_NUMBERS.findall(text)) if shape == _shape("1") else text
        pattern = rf"(?<![\w/])({shape})(?:{RANGE_MARK}({shape})|(?:\.\.|[-–])(\d{{1,18}}))?(?!\w)"
        for first, last, number in dict.fromkeys(re.findall(pattern, where, re.IGNORECASE)):
            named = [first, *filter(None, [last])]
            if (last or number) and room > 0:
                with suppress(Refusal):  # then it is no range, and only its ends are named
                    named = _expand(f"{first}..{last or number}")
            room -= len(named)
            yield from named


def _series(text: str) -> list[str]:
    by_shape: dict[str, list[str]] = {}
    for word in dict.fromkeys(re.findall(r"\b[A-Za-z]{1,20}[-_]?\d+\b", text)):
        by_shape.setdefault(_shape(word), []).append(word)
    return [words[0] for words in by_shape.values() if len(words) > 1]


def _listed_beside(text: str, known: Items) -> Iterator[str]:
    for listing in LISTED.findall(text.replace("`", "")):
        members = re.split(f"{AND}|, ", listing)
        if any(known.named(member) and not DIGITS.search(member) for member in members):
            # "Saved alpha and closed the file" lists no item called "closed".
            yield from (word for word in members if word.casefold() not in ROLES and not word.endswith(("ed", "ly")))
