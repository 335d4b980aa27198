"""What is wrong with a scenario file, where, and the words to say it with."""

from collections.abc import Iterable
from typing import NamedTuple

MOST_SHOWN = 20  # for one file. Looking stops there, so a huge wrong file is refused quickly.
LONGEST_QUOTE = 80


class Position(NamedTuple):
    line: int = 1
    column: int = 1


class Mistake(NamedTuple):
    at: Position
    message: str


class Refusal(Exception):
    """The mistakes that keep a file, or a part of one, from being read."""

    def __init__(self, *mistakes: Mistake) -> None:
        super().__init__(*mistakes)
        self.mistakes = mistakes


def refusal(at: Position, message: str) -> Refusal:
    return Refusal(Mistake(at, message))


def quoted(text: str) -> str:
    """The user's text on one short line, with invisible characters spelled out."""
    shown = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text[:LONGEST_QUOTE])
    return f'"{shown}..."' if len(text) > LONGEST_QUOTE else f'"{shown}"'


def listed(words: Iterable[str], conjunction: str = "or") -> str:
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def folded(word: str) -> str:
    """One spelling for words that differ only in letter case or in - and _."""
    return word.lower().replace("_", "-")


def nearest(word: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    import difflib

    spellings = {folded(choice): choice for choice in choices}
    matches = difflib.get_close_matches(folded(word), spellings, n=1, cutoff=likeness)
    return spellings[matches[0]] if matches else None


def unknown(what: str, word: str, choices: Iterable[str]) -> str:
    choices = list(choices)
    found = f"unknown {what} {quoted(word)}."
    if match := nearest(word, choices):
        return f"{found} Did you mean {match}?"
    return f"{found} Expected {listed(choices)}." if choices else found
