"""A word and its role."""

import re
from functools import lru_cache
from itertools import takewhile

from msgspec import Struct

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.statement import Span

PUNCTUATION = {
    **dict.fromkeys(".!?", "end"),
    **dict.fromkeys([":", "=", "|", "->", "=>", "→", "-->"], "colon"),
    **dict.fromkeys(["-", "--", "–", "—", "..", "...", "…"], "dash"),
} | {",": "comma", "/": "comma", "·": "semi", ";": "semi", "(": "open", ")": "close", "%": "percent"}
NUMBER = re.compile(r"(\d{1,3}(?:,\d{3}){1,4}|\d{1,12}(?:\.\d{1,12})?)(s|ms|x|k|[kmg]b)?")


class Token(Struct, gc=False):
    word: str  # in lower case
    role: str  # a role of the grammar; punctuation; or word, past, number, items, file, program, output or quote
    start: int
    end: int
    value: float = 0
    spans: tuple[Span, ...] = ()


EDGE = Token("", "edge", 0, 0)


def at(tokens: list[Token], index: int) -> Token:
    return tokens[index] if 0 <= index < len(tokens) else EDGE


def nouns_at(tokens: list[Token], index: int) -> list[str]:
    """The words of the noun phrase that begins here."""
    index += at(tokens, index).role == "past"
    return [token.word for token in takewhile(lambda token: token.role == "word", tokens[index : index + 4])]


@lru_cache(maxsize=1 << 14)
def classify(word: str) -> tuple[str, float]:
    if word in g.NUMBERS and word != "zero":
        return "number", g.NUMBERS[word]
    if role := g.ROLES.get(word.replace("_", " ")) or PUNCTUATION.get(word):
        return role, 0
    if word in g.SHARES:
        return "share", g.SHARES[word]
    if word == "percent":
        return "percent", 0
    if number := NUMBER.fullmatch(word):
        return "number", float(number[1].replace(",", ""))
    if not word[:1].isalnum():
        return "", 0
    if "." in word or "/" in word:
        return "file", 0
    if word.endswith(("error", "exception")):
        return "fail", 0
    if word.startswith("un") and word.endswith("able"):
        return "fail", 0
    if v.is_past(word):
        return ("lack" if word.startswith("un") and v.stem(word[2:]) in v.WORK_VERBS else "past"), 0
    return ("adverb" if word.endswith("ly") and len(word) > 6 else "word"), 0
