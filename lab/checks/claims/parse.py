"""A clause, and all that has been found out about it."""

from msgspec import Struct

from lab.checks.claims import grammar as g
from lab.checks.claims.extent import Quantity
from lab.checks.claims.predicate import Predicate
from lab.checks.claims.sections import Section
from lab.checks.claims.statement import Extent
from lab.checks.claims.topic import Topic
from lab.checks.claims.word import Token, at


class Parse(Struct, frozen=True, gc=False):
    tokens: list[Token]
    joint: Token  # what joins it to the clause before
    words: frozenset[str]
    roles: frozenset[str]
    predicate: Predicate
    quantity: Quantity
    extent: Extent  # the quantity, with "they" and "the rest" resolved
    topic: Topic
    section: Section

    def has(self, *roles: str) -> bool:
        return not self.roles.isdisjoint(roles)

    def says(self, *words: str) -> bool:
        return not self.words.isdisjoint(words)

    @property
    def before(self) -> list[Token]:
        return self.tokens[: self.predicate.index]

    @property
    def after(self) -> list[Token]:
        return self.tokens[self.predicate.index + 1 :]

    @property
    def is_counted(self) -> bool:
        return self.quantity.extent.form != "unsaid"

    @property
    def is_past(self) -> bool:
        """Whether it tells of something that has happened, rather than of a state that may be only wished for."""
        before = self.before
        if any(token.word in ("was", "were", "got", "did", "had", "already") for token in before):
            return True
        return self.predicate.is_past and not any(token.role in g.AUXILIARY for token in before)

    @property
    def is_ticked(self) -> bool:
        """Whether a mark, a heading or a closing ": done" says that its task is done."""
        if self.has("tick") or (self.section == "done" and not self.has("todo", "be", "will")):
            return True
        return self.predicate.is_bare and any(
            token.role in g.CLAIMING and at(self.tokens, index - 1).role in ("colon", "dash", "open")
            for index, token in enumerate(self.tokens)
        )
