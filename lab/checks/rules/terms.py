"""A sentence as cues, which give it force, and terms, which say what it is about."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from lab.checks.claims.vocabulary import stem
from lab.checks.rules import grammar as g
from lab.checks.rules.synonyms import LIGHT, groups_of

TOKEN = re.compile(r"(?:--?|\.)?(?<![^\W_])[^\W_]+(?:(?:[-./@_]+|(?<=\d)[,:](?=\d\d))[^\W_]+)*/?|--|[^\s\w*`\"'“”‘’]")
CONTRACTIONS = (
    (r"\b([Cc])an(?:'t|not)\b", r"\1an not"), (r"\b([Ww])on't\b", r"\1ill not"), (r"n't\b|(?<=\b[Dd]o)nt\b", " not"),
    (r"'ve\b", " have"), (r"'ll\b", " will"), (r"'re\b|'m\b", " are"), (r"\b([Ii]t|[Tt]hat)'s\b", r"\1 is"),
    (r"\bw/o\b", "without"), (r"\b(?:e\.g|i\.e)\.", ""),
)  # fmt: skip
SHORTENED = re.compile(r"'|annot|ont|w/o|e\.g|i\.e")  # most sentences have none of them
QUANTITY = re.compile(r"v?(\d{1,15}(?:,\d{3}){0,4}(?:\.\d{1,6})?)-?([a-z]*)")
PATH = re.compile(r"[/._]|^--")
SAME_ROOT = 6  # letters. It joins what the stemmer leaves apart, such as "compatible" and "compatibility".
LONGEST_PHRASE = max(map(len, g.READING))
OPENERS = frozenset(phrase[0] for phrase in g.READING)

Kind = Literal["cue", "filler", "word", "name", "path", "number"]


class Token(Struct, frozen=True, gc=False):
    word: str  # a cue is in capitals, and all else in lower case
    kind: Kind
    forms: frozenset[str] = frozenset()  # two terms that share one are the same word
    groups: frozenset[str] = frozenset()  # two that share one are alike
    weight: float = 0  # how much of a rule's meaning it carries


def tokenize(sentence: str) -> list[Token]:
    sentence = sentence.replace("’", "'")
    for pattern, plain in CONTRACTIONS if SHORTENED.search(sentence) else ():
        sentence = re.sub(pattern, plain, sentence)
    words = list(_plain([part for word in TOKEN.findall(sentence) for part in _parts(word)]))
    return [
        _token(word, following.casefold(), is_first=not before[-1:].isalnum())
        for before, word, following in zip(["", *words], words, [*words[1:], ""], strict=False)
    ]


@lru_cache(maxsize=1 << 14)
def _parts(word: str) -> list[str]:
    """Two words each for "force-push" and "30ms", and one for "eu-west-1" and "read-only"."""
    lower = word.casefold()
    if (lower,) in g.READING or groups_of(lower):
        return [word]
    if lower.startswith("un") and lower.endswith("ed") and groups_of(lower[2:]):
        return ["not", lower[2:]]  # "they stay unopened"
    if quantity := QUANTITY.fullmatch(lower):
        return list(filter(None, quantity.groups()))
    if re.fullmatch(r"[^\W\d_]+(?:-[^\W\d_]+)+", word):
        return word.split("-")
    return [word]


def _plain(words: list[str]) -> Iterator[str]:
    """Cues and idioms are replaced, the longest first. A cue is marked with "!", since people write in capitals too."""
    lower = [word.casefold() for word in words]
    place = 0
    while place < len(words):
        lengths = range(min(LONGEST_PHRASE, len(words) - place), 0, -1) if lower[place] in OPENERS else ()
        length = next((length for length in lengths if tuple(lower[place : place + length]) in g.READING), 0)
        if length:
            yield from (f"!{word}" if word.isupper() else word for word in g.READING[(*lower[place : place + length],)])
        else:
            yield words[place]
        place += length or 1


@lru_cache(maxsize=1 << 14)
def _token(word: str, following: str, is_first: bool) -> Token:
    lower = word.casefold()
    if word[0] == "!" and word[1:]:
        return Token(word[1:], "cue")
    if lower in g.FILLERS or not (any(map(str.isalnum, word)) or word == "%"):
        return Token(lower, "filler")
    if lower in g.NUMBERS or (QUANTITY.fullmatch(lower) and lower[-1].isdigit()):
        value = g.NUMBERS[lower] if lower in g.NUMBERS else float(lower.lstrip("v").replace(",", ""))
        is_article = lower in ("one", "single", "twice") and following not in g.UNITS  # as in "one object per line"
        forms = frozenset({f"={value * g.UNITS.get(following, 1):g}", f"={value:g}" * (following not in g.UNITS)})
        return Token(lower, "word" if is_article else "number", forms - {""}, weight=0.5 if is_article else 1)
    if PATH.search(lower) or any(map(str.isdigit, lower)):
        # A path is like the words in it, so that "vendor/" meets "the vendor folder".
        parts = re.findall(r"[^\W_]+", re.sub(r"(?<=\w)\.\w{1,4}\Z", "", lower))
        forms = frozenset({lower.strip("/-"), *map(stem, parts if len(parts) == 1 else ())})
        return Token(lower, "path", forms, frozenset(map(stem, parts)) | groups_of(lower), 1.5)
    root = stem(lower)
    is_name = word != lower and (not is_first or word[1:] != lower[1:])
    groups = groups_of(lower) | {root, root[:SAME_ROOT]}
    weight = 0.4 if root in LIGHT or lower in g.UNITS else 1
    return Token(lower, "name" if is_name else "word", frozenset({root}), groups, weight)
