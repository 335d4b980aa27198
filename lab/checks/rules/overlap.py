"""How much of a rule's subject a clause shares."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from lab.checks.rules.clauses import Clause, cues_of, divide, subject_of
from lab.checks.rules.terms import Token, tokenize

ALIKE = 0.85  # what a synonym is worth, beside the word itself
PRONOUNS = frozenset({"it", "them", "they", "those", "there"})
ASIDES = frozenset({"because", "since", "so", "i", "we", "it", "they", "that"})  # they open a rule's reason


class Rule(Struct, frozen=True):
    text: str
    tokens: tuple[Token, ...]
    cues: frozenset[str]
    terms: tuple[Token, ...]


class Overlap(Struct, frozen=True):
    """A rule beside one clause, with what stands next to that clause."""

    rule: Rule
    clause: Clause
    tokens: tuple[Token, ...]  # of the clause, and of those of its neighbours that share the rule's subject
    cues: frozenset[str]
    covered: float  # the share of the rule that they hold
    explained: float  # the share of the clause that the rule holds
    shared: int  # the weighty terms that they have in common, each counted once
    missing: tuple[Token, ...]  # the rule's terms that they lack
    extra: tuple[Token, ...]  # the clause's terms that the rule lacks


def read_rule(text: str) -> Rule:
    first, *others = list(divide(tokenize(text))) or [[]]
    kept = (part for part in others if part[0].word not in ASIDES or "MUST" in cues_of(part))
    tokens = (*first, *(token for part in kept for token in (Token(";", "filler"), *part)))
    return Rule(text, tokens, cues_of(tokens), tuple({token.forms: token for token in tokens if token.weight}.values()))


def likeness(term: Token, others: Iterable[Token]) -> float:
    best = 0.0
    for other in others:
        if not term.forms.isdisjoint(other.forms):
            return 1
        if not term.groups.isdisjoint(other.groups) and not term.kind == other.kind == "path":
            best = ALIKE
    return best


def overlaps(rule: Rule, clauses: Sequence[Clause]) -> list[Overlap]:
    """The clauses that share some of the rule's subject, the closest first."""
    subject = subject_of(rule.terms)
    found = []
    for clause in (clause for clause in clauses if not subject.isdisjoint(clause.subject)):
        place = clause.place
        near = (*clauses[max(place - 1, 0) : place], *clauses[place + 1 : place + 3])
        found.append(_overlap(rule, clause, [other for other in near if _supports(other, clause, rule)]))
    return sorted(found, key=lambda overlap: -overlap.covered - overlap.explained / 4)


def _supports(other: Clause, clause: Clause, rule: Rule) -> bool:
    if other.passage != clause.passage or other.mood in ("past", "lifted", "question"):
        return False
    own, theirs = ({term for term in rule.terms if likeness(term, each.terms)} for each in (clause, other))
    adds = _weight(theirs - own) + ("ASK" in (rule.cues & other.cues) - clause.cues)
    refers_back = any(token.word in PRONOUNS for token in other.tokens) or _weight(other.terms) < 1
    if refers_back and other.place > clause.place and other.quote == clause.quote and other.cues:
        return True  # as in "Deploying is the user's job; never do it"
    if other.quote == clause.quote:
        return 0 < adds <= _weight(own)
    return 0 < adds < _weight(own) and other.mood == clause.mood == "binding"


def _overlap(rule: Rule, clause: Clause, near: list[Clause]) -> Overlap:
    tokens = (*clause.tokens, *(token for other in near for token in (Token(";", "filler"), *other.tokens)))
    cues = clause.cues.union(*(other.cues - {"MAY", "RULE"} for other in near))
    terms = [token for token in (*tokens, *clause.heading) if token.weight]
    held = {term: likeness(term, terms) for term in rule.terms}
    asked = "ASK" in rule.cues  # the one cue that is also part of the subject
    both_ask = asked and "ASK" in cues
    covered = (sum(term.weight * share for term, share in held.items()) + both_ask) / (_weight(rule.terms) + asked)
    extra = tuple(term for term in clause.terms if not likeness(term, rule.terms))
    explained = 1 - _weight(extra) / (_weight(clause.terms) + both_ask)
    ours = sum(term.weight >= 1 and share > 0 for term, share in held.items())
    shared = min(ours, len({term.forms for term in terms if likeness(term, rule.terms)}))
    missing = tuple(term for term, share in held.items() if not share)
    return Overlap(rule, clause, tokens, cues, covered, explained, shared, missing, extra)


def _weight(terms: Iterable[Token]) -> float:
    return sum(term.weight for term in terms)
