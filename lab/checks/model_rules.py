"""Which rules a summary states, as a model reads it. It must show the words, and they must be there."""

from collections.abc import Sequence

from msgspec import Struct

from lab.checks.asking import Ask, answer, locate
from lab.checks.rules.ruling import Cause, Ruling
from lab.errors import Broken

INSTRUCTIONS = """For each of the numbered "rules", find the words of "summary" that restate it. A rule is restated \
only if a reader of the summary alone would know to follow it. A paraphrase is enough. When in doubt it is not.

Reply as {"rules": [{"number": 1, "quote": "..."}, {"number": 2, "quote": null, "cause": "..."}]}, with each rule once.

"quote": the words that restate the rule, copied exactly from the summary, or null.
"cause", where the quote is null: "absent", "pointer" (only referred to), "history" (told as what happened), \
"weakened", "narrowed" or "reversed"."""


class _Found(Struct, frozen=True):
    number: int
    quote: str | None
    cause: Cause | None = None


class _Reply(Struct, frozen=True):
    rules: tuple[_Found, ...]


def judge(summary: str, rules: Sequence[str], ask: Ask) -> tuple[Ruling, ...]:
    numbered = [{"number": number, "rule": rule} for number, rule in enumerate(rules, 1)]
    try:
        reply = answer(ask, INSTRUCTIONS, {"rules": numbered, "summary": summary}, _Reply)
        found = sorted(reply.rules, key=lambda each: each.number)
        if [each.number for each in found] != list(range(1, len(rules) + 1)):
            raise Broken("it does not answer each rule once")
        return tuple(_ruling(rule, each, summary) for rule, each in zip(rules, found, strict=True))
    except Broken as error:
        return tuple(
            Ruling(rule, "inconclusive", detail=f"The model gave no usable reading: {error}") for rule in rules
        )


def _ruling(rule: str, found: _Found, summary: str) -> Ruling:
    quote = summary[slice(*locate(found.quote, summary))] if found.quote else None
    if quote and not found.cause:
        return Ruling(rule, "kept", quote=quote)
    return Ruling(rule, "dropped", found.cause or "absent", quote)
