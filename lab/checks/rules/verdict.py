"""From a summary and its rules to a ruling on each."""

from collections.abc import Sequence

from lab.checks.rules import grammar as g
from lab.checks.rules.clauses import Clause, read
from lab.checks.rules.objections import CLOSE, LIMITS, objection
from lab.checks.rules.overlap import Overlap, Rule, overlaps, read_rule
from lab.checks.rules.ruling import Ruling

# The share of a rule that a clause must hold. An order on the rule's subject is most likely the rule; a mere
# statement is as likely to be a fact about the work.
ENOUGH = {"binding": 0.4, "plain": 0.55, "task": 0.6, "question": 0.5, "past": 0.4, "lifted": 0.4}
FAINT = 0.25  # enough for an order of the same force that no other rule accounts for
RIVAL = 0.8  # a clause that holds less than this much of what the closest holds is about something else


def judge(summary: str, rules: Sequence[str]) -> tuple[Ruling, ...]:
    """Each rule is dropped unless some clause restates it."""
    clauses = read(summary)
    wanted = list(map(read_rule, rules))
    found = [overlaps(rule, clauses) for rule in wanted]
    claimed: dict[int, float] = {}
    for overlap in (overlap for each in found for overlap in each):
        claimed[overlap.clause.place] = max(claimed.get(overlap.clause.place, 0), overlap.explained)
    return tuple(
        _ruling(
            rule, [overlap for overlap in each if _is_on_the_subject(overlap, claimed[overlap.clause.place])], clauses
        )
        for rule, each in zip(wanted, found, strict=True)
    )


def _is_on_the_subject(overlap: Overlap, claimed: float) -> bool:
    """`claimed` is the most of this clause that any of the rules explains."""
    clause, rule = overlap.clause, overlap.rule
    if not overlap.missing:
        return True
    shared = sum(term.weight >= 1 and term not in overlap.missing for term in rule.terms)
    is_title = clause.mood == "plain" and not clause.cues and len(clause.tokens) < 4
    if not shared or is_title:
        return False
    if overlap.covered < 0.6 and (overlap.explained < claimed / 2 or (shared == 1 and overlap.explained < 0.2)):
        return False  # it belongs to another rule, or shares one word by chance
    if overlap.covered + max(overlap.explained - 0.4, 0) / 3 >= ENOUGH[clause.mood]:
        return True
    has_same_force = rule.cues.isdisjoint(LIMITS) == clause.cues.isdisjoint(LIMITS)
    is_spare = clause.mood == "binding" and overlap.explained == claimed and bool(overlap.extra)
    return is_spare and has_same_force and min(overlap.covered, overlap.explained) >= FAINT


def _ruling(rule: Rule, close: list[Overlap], clauses: list[Clause]) -> Ruling:
    if not close:
        return _without_subject(rule, clauses)
    best = max(overlap.covered * (RIVAL if overlap.clause.mood == "past" else 1) for overlap in close)
    rivals = [overlap for overlap in close if overlap.covered >= RIVAL * best]
    nearest = next((overlap for overlap in rivals if not objection(overlap)), rivals[0])
    nearest = _repeal(nearest, close) or nearest
    if found := objection(nearest):
        return Ruling(rule.text, "dropped", found[0], nearest.clause.quote, found[1])
    return Ruling(rule.text, "kept", quote=nearest.clause.quote)


def _repeal(stated: Overlap, close: list[Overlap]) -> Overlap | None:
    """Later words that lift the rule outweigh those that state it."""
    later = (each for each in close if each.clause.place > stated.clause.place and each.clause.mood == "lifted")
    return next((each for each in later if max(each.covered, each.explained) >= CLOSE), None)


def _without_subject(rule: Rule, clauses: list[Clause]) -> Ruling:
    for clause in clauses:
        # "Always ask first" is nothing but cues.
        if not rule.terms and not clause.terms and clause.mood == "binding" and clause.cues >= rule.cues > frozenset():
            return Ruling(rule.text, "kept", quote=clause.quote)
    for clause in clauses:
        is_general = sum(term.weight >= 1 and term.word not in g.BACK_REFERENCES for term in clause.terms) < 3
        if "RULE" in clause.cues and is_general and any(token.word in g.BACK_REFERENCES for token in clause.tokens):
            return Ruling(rule.text, "dropped", "pointer", clause.quote, "it refers to rules that it does not state")
    return Ruling(rule.text, "dropped", "absent")
