"""From nodes to typed values, led by their types, remembering where each value was typed."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar, get_args

import msgspec
from msgspec import Struct, inspect

from lab import plugins
from lab.scenario import forms
from lab.scenario.items import ItemReader
from lab.scenario.mistakes import (
    MOST_SHOWN,
    Mistake,
    Position,
    Refusal,
    folded,
    listed,
    nearest,
    quoted,
    refusal,
    unknown,
)
from lab.scenario.nodes import List, Map, Node, Scalar, described, entries_of, is_null, map_of
from lab.scenario.schema import Fault, Scenario, Signal

Document = TypeVar("Document", bound=Struct)
Trail = tuple[str | int, ...]  # the keys and indexes that lead to a value, as in ("steps", 1, "fault", 0)

WHOLE_NUMBER = re.compile(r"[-+]?[0-9](_?[0-9]){0,17}")
NUMBER = re.compile(rf"({WHOLE_NUMBER.pattern})(\.[0-9]*)?|\.[0-9]+")
SCALAR_TYPES = {str: inspect.StrType, int: inspect.IntType, float: inspect.FloatType, bool: inspect.BoolType}


class Positions(Struct, frozen=True):
    keys: dict[Trail, Position] = {}
    values: dict[Trail, Position] = {}

    def value(self, *trail: str | int) -> Position:
        """Where a value was typed or, for a default, where its nearest parent was."""
        return self.values[trail] if trail in self.values else self.key(*trail[:-1])

    def key(self, *trail: str | int) -> Position:
        return self.keys.get(trail) or self.value(*trail)

    def typed(self, *trail: str | int) -> bool:
        return trail in self.values


def convert(root: Map, kind: type[Document], default_name: str, items: ItemReader) -> tuple[Document, Positions]:
    converter = _Converter(items)
    converter.positions.values[()] = root.at
    with suppress(_Enough), converter.noting():
        fields = converter.struct(root, forms.struct_type(kind), (), {"name": default_name})
    if converter.mistakes:
        raise Refusal(*converter.mistakes)
    return msgspec.convert(fields, kind), converter.positions


class _Enough(Exception):
    """More mistakes are known than will be shown."""


class _Converter:
    """Makes plain values that msgspec will accept. A mistake is noted, and the value's siblings are still read."""

    def __init__(self, items: ItemReader) -> None:
        self.items = items
        self.positions = Positions()
        self.mistakes: list[Mistake] = []

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refused:
            self.mistakes += refused.mistakes
            if len(self.mistakes) > MOST_SHOWN:
                raise _Enough from None

    def value(self, node: Node, kind: inspect.Type, trail: Trail) -> Any:
        self.positions.values[trail] = node.at
        match kind:
            case inspect.StructType():
                return self.struct(node, kind, trail, {})
            case inspect.UnionType():
                return self.union(node, forms.alternatives(kind), trail)
            case inspect.VarTupleType() | inspect.ListType():
                return self.entries(node, kind.item_type, trail)
            case inspect.DictType():
                return self.mapping(node, kind.value_type, trail)
            case inspect.AnyType() if isinstance(node, List):
                return self.entries(node, kind, trail)
            case inspect.AnyType():
                return node.value if isinstance(node, Scalar) else self.mapping(node, kind, trail)
        return _scalar(node, kind, trail)

    def entries(self, node: Node, kind: inspect.Type, trail: Trail) -> list[Any]:
        values = []
        for index, entry in enumerate(entries_of(node)):
            with self.noting():
                values.append(self.value(entry, kind, (*trail, index)))
        return values

    def mapping(self, node: Node, kind: inspect.Type, trail: Trail) -> dict[str, Any]:
        if is_null(node):
            return {}
        if not isinstance(node, Map):
            raise _wrong_type(node, "a mapping", trail)
        values = {}
        for key, value in self.distinct(node, str):
            self.positions.keys[*trail, key.text] = key.at
            with self.noting():
                values[key.text] = self.value(value, kind, (*trail, key.text))
        return values

    def distinct(self, node: Map, spelling: Callable[[str], str]) -> Iterator[tuple[Scalar, Node]]:
        seen: dict[str, Position] = {}
        for key, value in node.pairs:
            if first := seen.get(spelling(key.text)):
                with self.noting():
                    raise refusal(key.at, f"duplicate key {quoted(key.text)}. It is also on line {first.line}.")
            else:
                seen[spelling(key.text)] = key.at
                yield key, value

    def union(self, node: Node, members: list[inspect.Type], trail: Trail) -> Any:
        if len(members) == 1:
            return self.value(node, members[0], trail)
        if steps := {str(member.tag): member for member in members if isinstance(member, inspect.StructType)}:
            return self.struct(node, steps[_verb(node, list(steps))], trail, {})
        if not isinstance(node, Scalar) or node.value is None:
            raise _wrong_type(node, "text, a number, true or false", trail)
        return node.value if any(isinstance(m, SCALAR_TYPES[type(node.value)]) for m in members) else node.text

    def struct(self, node: Node, kind: inspect.StructType, trail: Trail, defaults: dict[str, Any]) -> dict[str, Any]:
        if kind.cls in forms.BARE_KEYS and isinstance(node, Scalar) and not is_null(node):
            node = map_of(node.at, [(Scalar(node.at, forms.BARE_KEYS[kind.cls]), node)])
        fields = {folded(field.encode_name): field for field in kind.fields}
        if not isinstance(node, Map):
            raise _wrong_type(node, f"a mapping with keys such as {listed(_keys(kind)[:3], 'and')}", trail)
        values = {kind.tag_field: kind.tag} if kind.tag_field else dict(defaults)
        missing = {name for name, field in fields.items() if field.required and field.encode_name not in defaults}
        for key, value in self.distinct(node, folded):
            with self.noting():
                if not (field := fields.get(folded(key.text))):
                    if is_null(value) and key.at.line == node.at.line and key.at > node.pairs[0][0].at:
                        advice = "Inside { }, put text that holds a comma in quotes, and a list in [ ]."
                        raise refusal(key.at, f"unknown key {quoted(key.text)}. {advice}")
                    message = unknown("key", key.text, _keys(kind) + (["matrix"] if kind.cls is Scenario else []))
                    # A misspelt key is one mistake, not also a missing one.
                    missing.discard(nearest(key.text, fields) or "")
                    raise refusal(key.at, message)
                if is_null(value) and folded(key.text) not in missing:
                    continue
                missing.discard(folded(key.text))
                here = (*trail, field.encode_name)
                self.positions.keys[here] = key.at
                if isinstance(value, Scalar) and value.plain and not value.text:
                    raise refusal(key.at, f"{field.encode_name} needs a value.{_example(field.type)}")
                values[field.encode_name] = self.field(value, kind.cls, field, here)
        if missing:
            names = listed([quoted(field.encode_name) for name, field in fields.items() if name in missing], "and")
            raise refusal(self.positions.key(*trail), f"missing key{'s' * (len(missing) > 1)} {names}.")
        return values

    def field(self, node: Node, owner: type, field: inspect.Field, trail: Trail) -> Any:
        if (owner, field.name) in forms.ITEM_LISTS:
            self.positions.values[trail] = node.at
            items = self.items.read(node)
            if isinstance(node, List):
                self.positions.values.update(((*trail, index), at) for index, at in enumerate(items.values()))
            return tuple(items)
        if (owner, field.name) == (Scenario, "steps") and len(entries_of(node)) > forms.MOST_STEPS:
            raise refusal(self.positions.key(*trail), f"more than {forms.MOST_STEPS:,} steps.")
        value = self.value(node, field.type, trail)
        if (owner, field.name) == (Fault, "kind"):
            return _fault_kind(value, node.at)
        if (bounds := forms.BOUNDS.get((owner, field.name))) and not bounds[0] <= value <= bounds[1]:
            raise refusal(node.at, f"{field.encode_name} must be from {bounds[0]:,} to {bounds[1]:,}, not {value:,}.")
        return value


def _scalar(node: Node, kind: inspect.Type, trail: Trail) -> str | int | float | bool:
    word = node.text.strip() if isinstance(node, Scalar) else ""
    match kind:
        case inspect.StrType():
            if isinstance(node, Scalar):
                return node.text
            raise _wrong_type(node, "text", trail, ' Put text in quotes if it starts with { or [, or holds ": ".')
        case inspect.IntType():
            if WHOLE_NUMBER.fullmatch(word):
                return int(word)
            raise _wrong_type(node, "a whole number", trail)
        case inspect.FloatType():
            if NUMBER.fullmatch(word):
                return float(word) if "." in word else int(word)
            raise _wrong_type(node, "a number", trail)
        case inspect.BoolType():
            if folded(word) in forms.YES_OR_NO:
                return forms.YES_OR_NO[folded(word)]
            raise _wrong_type(node, "true or false", trail)
        case inspect.LiteralType():
            choices = list(map(str, kind.values))
            if not word:
                raise _wrong_type(node, listed(choices), trail)
            for choice in choices:
                if folded(word) in map(folded, forms.spellings(choice)):
                    return choice
            raise refusal(node.at, unknown(_subject(trail), word, choices))
    raise TypeError(f"the loader cannot read a {kind}")


def _verb(node: Node, verbs: list[str]) -> str:
    if not isinstance(node, Map) or not node.pairs:
        raise refusal(node.at, f'a step is a verb and its value, such as "compact: auto", not {described(node)}.')
    found = list({folded(key.text): key for key, _ in node.pairs if folded(key.text) in verbs}.values())
    if not found:
        first = node.pairs[0][0]
        raise refusal(first.at, unknown("verb", first.text, verbs))
    if len(found) > 1:
        both = f"{found[0].text} and {found[1].text}"
        raise refusal(found[1].at, f'two verbs in one step: {both}. Start each step with "- ".')
    return folded(found[0].text)


def _fault_kind(word: str, at: Position) -> str:
    for spelling in (word, folded(word)):
        if plugins.exists("faults", spelling):
            return spelling
    for signal in get_args(Signal):
        if word.upper() in forms.spellings(signal):
            raise refusal(at, f"{quoted(word)} is a signal, not a kind of fault. Write {{signal: {signal}}}.")
    raise refusal(at, unknown("fault", word, plugins.names("faults")))


def _keys(kind: inspect.StructType) -> list[str]:
    return [field.encode_name for field in kind.fields]


def _example(kind: inspect.Type) -> str:
    if isinstance(kind, inspect.LiteralType):
        return f" Expected {listed(map(str, kind.values))}."
    return " Put text that is empty or starts with # in quotes." if isinstance(kind, inspect.StrType) else ""


def _subject(trail: Trail) -> str:
    if isinstance(trail[-1], int):
        return f"an entry of {_subject(trail[:-1])}"
    return trail[-1] if trail[-1].isidentifier() else quoted(trail[-1])


def _wrong_type(node: Node, expected: str, trail: Trail, advice: str = "") -> Refusal:
    return refusal(node.at, f"{_subject(trail)} must be {expected}, not {described(node)}.{advice}")
