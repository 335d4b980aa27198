"""One document for each combination of a `matrix`."""

import itertools
import math
import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from lab.scenario.mistakes import Position, folded, quoted, refusal
from lab.scenario.names import slug
from lab.scenario.nodes import List, Map, Node, Scalar, check_extent, described, entries_of, is_null, list_of, map_of

MOST_COMBINATIONS = 1_000
MOST_NODES_IN_ALL = 1_000_000
MOST_CHARACTERS_IN_ALL = 64_000_000
LONGEST_LABEL = 40

KEY = r"[A-Za-z_][A-Za-z0-9_-]*"
PLACEHOLDER = re.compile(rf"\$\{{({KEY})\}}")


class Combination(Struct, frozen=True):
    choice: dict[str, str]  # matrix key -> the label of its value; empty without a matrix
    root: Map


def expand(root: Map) -> list[Combination]:
    matrices = [(key, value) for key, value in root.pairs if folded(key.text) == "matrix"]
    body = map_of(root.at, (pair for pair in root.pairs if folded(pair[0].text) != "matrix"))
    if len(matrices) > 1:
        raise refusal(matrices[1][0].at, f'duplicate key "matrix". It is also on line {matrices[0][0].at.line}.')
    if not matrices or is_null(matrices[0][1]):
        return [Combination({}, body)]
    at = matrices[0][0].at
    axes = _axes(matrices[0][1], used={name for text in _texts(body, keys=True) for name in PLACEHOLDER.findall(text)})
    count = math.prod(len(axis) for axis in axes.values())
    if count > MOST_COMBINATIONS:
        raise refusal(at, f"the matrix has more than {MOST_COMBINATIONS:,} combinations. Split it into several files.")
    _check_total(at, count * body.extent.nodes, count * body.extent.characters)
    combinations = []
    nodes = characters = 0
    for labels in itertools.product(*axes.values()):
        choice = dict(zip(axes, labels, strict=True))
        filled = _Filler({name: axes[name][label] for name, label in choice.items()}).mapping(body)
        nodes, characters = nodes + filled.extent.nodes, characters + filled.extent.characters
        _check_total(at, nodes, characters)
        combinations.append(Combination(choice, filled))
    return combinations


def _check_total(at: Position, nodes: int, characters: int) -> None:
    if nodes > MOST_NODES_IN_ALL or characters > MOST_CHARACTERS_IN_ALL:
        most = f"{MOST_NODES_IN_ALL:,} values or {MOST_CHARACTERS_IN_ALL:,} characters"
        raise refusal(at, f"the matrix's combinations together hold more than {most}. Split it into several files.")


def _axes(matrix: Node, used: set[str]) -> dict[str, dict[str, Node]]:
    if not isinstance(matrix, Map):
        raise refusal(matrix.at, f"matrix must be a mapping of names to lists of values, not {described(matrix)}.")
    axes: dict[str, dict[str, Node]] = {}
    for key, values in matrix.pairs:
        if not re.fullmatch(KEY, key.text):
            raise refusal(key.at, f"the matrix key {quoted(key.text)} must be a word of letters, digits, - and _.")
        if key.text in axes:
            raise refusal(key.at, f"duplicate key {quoted(key.text)}.")
        if key.text not in used:
            raise refusal(key.at, f"the matrix key {quoted(key.text)} is never used. Write ${{{key.text}}} in a value.")
        if is_null(values) or not entries_of(values):
            raise refusal(key.at, f"the matrix key {quoted(key.text)} has no values.")
        axes[key.text] = _labelled(entries_of(values))
    return axes


def _labelled(values: tuple[Node, ...]) -> dict[str, Node]:
    """Values go by their own words where those are short and distinct, and otherwise by their numbers."""
    seen = set()
    for scalar in (value for value in values if isinstance(value, Scalar)):
        if scalar.text in seen:
            raise refusal(scalar.at, f"the matrix lists {described(scalar)} twice.")
        seen.add(scalar.text)
    labels = [slug(" ".join(_texts(value, keys=False))) or "none" for value in values]
    if len(set(map(folded, labels))) < len(labels) or max(map(len, labels)) > LONGEST_LABEL:
        labels = [str(number) for number in range(1, len(values) + 1)]
    return dict(zip(labels, values, strict=True))


def _texts(node: Node, *, keys: bool) -> Iterator[str]:
    if isinstance(node, Scalar):
        yield node.text
    elif isinstance(node, List):
        for entry in node.entries:
            yield from _texts(entry, keys=keys)
    else:
        for key, value in node.pairs:
            if keys:
                yield key.text
            yield from _texts(value, keys=keys)


class _Filler:
    """Puts one combination's values in. Any other ${name} is left alone, since it may be meant for a shell."""

    def __init__(self, values: Mapping[str, Node]) -> None:
        self.values = values
        self.characters = 0

    def node(self, node: Node) -> Node:
        if isinstance(node, Map):
            return self.mapping(node)
        if isinstance(node, List):
            return list_of(node.at, map(self.node, node.entries))
        if (whole := PLACEHOLDER.fullmatch(node.text)) and whole[1] in self.values:
            return self.values[whole[1]]
        return self.scalar(node)

    def mapping(self, node: Map) -> Map:
        return map_of(node.at, ((self.scalar(key), self.node(value)) for key, value in node.pairs))

    def scalar(self, node: Scalar) -> Scalar:
        if "${" not in node.text:
            return node
        return Scalar(node.at, PLACEHOLDER.sub(lambda match: self.text(match, node.at), node.text), node.plain)

    def text(self, placeholder: re.Match[str], at: Position) -> str:
        value = self.values.get(placeholder[1])
        if value is None:
            return placeholder[0]
        if not isinstance(value, Scalar):
            raise refusal(
                at, f"{placeholder[0]} is {described(value)} on line {value.at.line}, so it must stand alone."
            )
        self.characters += len(value.text)
        check_extent(at, characters=self.characters)
        return value.text
