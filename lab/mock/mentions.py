"""Which of a job's items a request is about."""

import json
import re
from collections.abc import Iterable
from urllib.parse import unquote, unquote_plus

from lab.mock.http import HttpRequest

TOKEN = re.compile(r"\w+|\W")
INSIDE_A_WORD = re.compile(r"(?<=\w)\w")
JSON_ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])+')  # whole runs, to keep surrogate pairs together


class Mentions:
    """Finds ids as whole tokens, in a time that does not grow with the number of items."""

    def __init__(self, items: Iterable[str]) -> None:
        self._items = frozenset(items)
        self._lengths: dict[str, set[int]] = {}  # an id's first token -> the lengths of the ids that start so
        for item in self._items:
            if first := TOKEN.match(item):
                self._lengths.setdefault(first[0], set()).add(len(item))

    def item_in(self, http: HttpRequest) -> str | None:
        """The longest id in the target, or else in the body. Of two as long, the first."""
        path, _, query = http.target.partition("?")
        return self._longest(f"{unquote(path)}?{unquote_plus(query)}") or self._longest(_body_text(http))

    def _longest(self, text: str) -> str | None:
        best = ""
        for token in TOKEN.finditer(text):
            for length in self._lengths.get(token[0], ()):
                end = token.start() + length
                found = text[token.start() : end]
                if len(found) > len(best) and found in self._items and not INSIDE_A_WORD.match(text, end):
                    best = found
        return best or None


def _body_text(http: HttpRequest) -> str:
    text = http.body.decode(errors="replace")
    if text.lstrip().startswith(("{", "[", '"')):  # by its looks, since `curl -d` labels JSON as a form
        return JSON_ESCAPES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), text)
    return unquote_plus(text) if "x-www-form-urlencoded" in http.headers.get("content-type", "") else text
