"""A YAML document as a tree that keeps each value's text and position, and cannot grow past its limits."""

import math
import re
from collections.abc import Iterable

from msgspec import Struct

from lab.scenario.mistakes import Position, quoted, refusal

MOST_NESTING = 50
MOST_NODES = 200_000
MOST_CHARACTERS = 16_000_000  # aliases and placeholders multiply text as well as nodes

NULLS = {"", "~", "null", "Null", "NULL"}
BOOLEANS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}
NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,99})(?P<real>(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)")


class Extent(Struct, frozen=True):
    """How large a node is with its aliases written out."""

    nodes: int
    characters: int
    nesting: int


class Scalar(Struct, frozen=True):
    at: Position
    text: str
    plain: bool = True  # not quoted, so it may stand for a number, a boolean or nothing

    @property
    def extent(self) -> Extent:
        return Extent(1, len(self.text), 0)

    @property
    def value(self) -> str | int | float | bool | None:
        """What the text means where no type is asked for. As in JSON, `no`, `007` and dates stay text."""
        if not self.plain:
            return self.text
        if self.text in NULLS:
            return None
        if (number := NUMBER.fullmatch(self.text)) and math.isfinite(float(self.text)):
            return float(self.text) if number["real"] else int(self.text)
        return BOOLEANS.get(self.text, self.text)


class List(Struct, frozen=True):
    at: Position
    entries: tuple["Node", ...]
    extent: Extent


class Map(Struct, frozen=True):
    at: Position
    pairs: tuple[tuple[Scalar, "Node"], ...]
    extent: Extent


Node = Scalar | List | Map


def list_of(at: Position, entries: Iterable[Node]) -> List:
    entries = tuple(entries)
    return List(at, entries, _around(at, entries))


def map_of(at: Position, pairs: Iterable[tuple[Scalar, Node]]) -> Map:
    pairs = tuple(pairs)
    return Map(at, pairs, _around(at, (node for pair in pairs for node in pair)))


def entries_of(node: Node) -> tuple[Node, ...]:
    """One value will do where a list is expected."""
    return node.entries if isinstance(node, List) else (node,)


def is_null(node: Node) -> bool:
    return isinstance(node, Scalar) and node.plain and node.text in NULLS


def described(node: Node) -> str:
    if isinstance(node, Scalar):
        return quoted(node.text) if node.text or not node.plain else "nothing"
    return "a list" if isinstance(node, List) else "a mapping"


def check_extent(at: Position, nodes: int = 0, characters: int = 0, nesting: int = 0) -> None:
    if nesting > MOST_NESTING:
        raise refusal(at, f"nested more than {MOST_NESTING} levels deep.")
    if nodes > MOST_NODES:
        raise refusal(at, f"more than {MOST_NODES:,} values, with aliases and placeholders written out.")
    if characters > MOST_CHARACTERS:
        raise refusal(at, f"more than {MOST_CHARACTERS:,} characters, with aliases and placeholders written out.")


def _around(at: Position, children: Iterable[Node]) -> Extent:
    extents = [child.extent for child in children]
    nodes = 1 + sum(extent.nodes for extent in extents)
    characters = sum(extent.characters for extent in extents)
    nesting = 1 + max((extent.nesting for extent in extents), default=0)
    check_extent(at, nodes, characters, nesting)
    return Extent(nodes, characters, nesting)
