"""Field names and ids, however a job spells them."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

Record = Mapping[str, object]  # its keys have been through `spelling`

# Batch APIs give a row an id of their own and put the caller's in custom_id.
ID_FIELDS = ("customid", "id", "item", "itemid", "name", "key")
NUMBER = re.compile(r"0*(\d+)(?:\.0)?")


@lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    """One spelling for "Status Code", "status_code" and "statusCode"."""
    return re.sub(r"[\s_\-\"'#\ufeff]", "", name).casefold()


def respell(fields: Mapping[str, object]) -> Record:
    return {spelling(name): value for name, value in fields.items()}


def find(record: Record, name: str) -> object:
    """The value of a field, which may be a dotted path such as "response.status_code"."""
    name = spelling(name)
    if name in record or "." not in name:
        return record.get(name)
    first, _, rest = name.partition(".")
    inner = record.get(first)
    return find(respell(inner), rest) if isinstance(inner, dict) else None


class Items:
    """The job's items, found by any id that means one: "a1" for A1, or 7 for "007"."""

    def __init__(self, items: Sequence[str]) -> None:
        self.exact = frozenset(items)
        self.loose: dict[str, str | None] = {}
        for item in self.exact:
            key = _loosely(item)
            self.loose[key] = None if key in self.loose else item  # two items that differ only so need exact ids

    def __bool__(self) -> bool:
        return bool(self.exact)

    def named(self, value: object) -> str | None:
        if not is_id(value):
            return None
        text = str(value)
        return text if text in self.exact else self.loose.get(_loosely(text))


def is_id(value: object) -> bool:
    return type(value) in (str, int, float) and bool(str(value).strip())


def _loosely(text: str) -> str:
    text = text.strip().casefold()
    return number[1] if (number := NUMBER.fullmatch(text)) else text
