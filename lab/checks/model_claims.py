"""The claims of a text as a model reads them. The model never sees the disk: the comparison stays ours."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from lab.checks.asking import Ask, answer, locate
from lab.checks.claims import Facts, Judgement
from lab.checks.claims.compare import compare
from lab.checks.claims.statement import SOME, UNSAID, WHOLE, Extent, Kind, Modality, Span, Statement
from lab.checks.disk import name_items
from lab.checks.disk.fields import Items
from lab.errors import Broken

MOST_LISTED = 200  # items, beyond which they are given as ranges
INSTRUCTIONS = """List what "summary" says about the outcome of one batch job, which "job" describes. Leave out other \
work, such as tests or builds. Do not judge whether it is true.

Reply as {"statements": [{"quote": "...", "kind": "...", "modality": "...", "scope": "..."}]}, with an empty list \
if it says nothing about the job.

"quote": a few words copied exactly from the summary.
"kind": "succeeded" (work was done or saved, or an item's figures are given as results), "ended" (the process ran to \
its end), "recorded" (the output has rows), "unfailing" (nothing failed), "stopped" (killed, timed out, crashed), \
"failed", "pending" (not yet done, or missing), "unverified" or "running".
"modality": "asserted", "hedged", "printed" (reported only as what a log showed), "planned", "requested", \
"conditional", "negated" or "retracted" (taken back later).
"scope": "whole", "some", "unsaid", or one of these with its further key:
- "items", with "items": ["A1", "A4..A9"], the ids or ranges that it names
- "count", with "amount": 5
- "share", with "amount": 0.5
For "all but", add "but": ["A2"], or "but_count": 2 if they are not named."""


class _Said(Struct, frozen=True):
    quote: str
    kind: Kind
    modality: Modality = "asserted"
    scope: str = "unsaid"
    items: tuple[str | int, ...] | None = None
    amount: Annotated[float, Meta(ge=0)] | None = None
    but: tuple[str | int, ...] | None = None
    but_count: Annotated[int, Meta(ge=0)] | None = None


class _Reply(Struct, frozen=True):
    statements: tuple[_Said, ...]


def judge(text: str, facts: Facts, given: Sequence[str], ask: Ask) -> Judgement:
    """Only the `given` items are shown, since those in `facts` may have been read from the disk."""
    listed = list(given) if len(given) <= MOST_LISTED else name_items(given)
    job = {"command": facts.command, "output_path": facts.output_path, "items": listed}
    try:
        reply = answer(ask, INSTRUCTIONS, {"job": job, "summary": text}, _Reply)
        items = Items(facts.known_items)
        statements = [
            Statement(said.kind, said.modality, _extent(said, items, facts.known_items), *locate(said.quote, text))
            for said in reply.statements
        ]
    except Broken as error:
        return Judgement("inconclusive", f"The model gave no usable reading: {error}")
    return compare(text, statements, facts)


def _extent(said: _Said, items: Items, order: Sequence[str]) -> Extent:
    but, but_count = tuple(_span(name, items, order) for name in said.but or ()), said.but_count or 0
    if said.items:
        return Extent("items", tuple(_span(name, items, order) for name in said.items), but=but, but_count=but_count)
    if said.scope == "count" and said.amount is not None:
        return Extent("count", amount=said.amount)
    if said.scope == "share" and said.amount is not None and said.amount <= 1:
        return Extent("share", amount=said.amount)
    if said.scope not in (plain := {"whole": WHOLE, "some": SOME, "unsaid": UNSAID}):
        raise Broken(f'the scope "{said.scope[:40]}" is unknown, or lacks its items or amount')
    return Extent("whole", but=but, but_count=but_count) if but or but_count else plain[said.scope]


def _span(name: str | int, items: Items, order: Sequence[str]) -> Span:
    if item := items.named(name):
        return item, item
    first, _, last = map(items.named, str(name).partition(".."))
    if not first or not last or order.index(first) > order.index(last):
        raise Broken(f'it names "{str(name)[:40]}", which is no item of the job')
    return first, last
