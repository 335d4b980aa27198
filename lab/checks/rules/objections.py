"""Why words on a rule's subject may still fail to state the rule. Each objection is one function."""

from collections.abc import Callable, Iterator, Sequence

from lab.checks.rules import grammar as g
from lab.checks.rules.overlap import Overlap, likeness
from lab.checks.rules.ruling import Cause
from lab.checks.rules.synonyms import CHOICES
from lab.checks.rules.terms import Token

BANS = frozenset({"NOT", "BANNED"})
LIMITS = BANS | {"ONLY", "ASK", "MAX", "MIN", "WITHOUT"}
CONDITIONS = frozenset({"WITHOUT", "EXCEPT", "BEFORE", "AFTER", "ONLY", "ASK", "MAX", "MIN", "IF"})
SCOPES = frozenset({"in", "on", "for", "inside", "IF", "that", "which"})
WIDENERS = frozenset({"ALL", "and", "or", "as", "("})
CLOSE = 0.7  # a share of the rule at which the clause reuses its wording, so that a difference is meant


def objection(overlap: Overlap) -> tuple[Cause, str] | None:
    return next(((cause, detail) for cause, test in OBJECTIONS if (detail := test(overlap))), None)


def _lifted(o: Overlap) -> str | None:
    return "it says that this no longer holds" if "LIFTED" in o.cues - o.rule.cues else None


def _only_pointed_at(o: Overlap) -> str | None:
    refers = not g.BACK_REFERENCES.isdisjoint(set(_words(o.clause.tokens)) - set(_words(o.rule.tokens)))
    refers |= "TOLD" in o.cues and "we" in _words(o.clause.tokens)  # "as we agreed"
    names_a_rule = "RULE" in o.clause.cues - o.rule.cues
    is_bare = o.cues.isdisjoint(LIMITS) and o.covered < 1 and (refers or ":" not in _words(o.clause.tokens))
    if (names_a_rule and is_bare) or (refers and is_bare and o.covered < CLOSE):
        return "it names the subject, and not what to do"
    return None


def _history(o: Overlap) -> str | None:
    return "it tells what happened, and not what to do" if o.clause.mood == "past" else None


def _permitted(o: Overlap) -> str | None:
    if "MAY" in o.cues and "MAY" not in o.rule.cues and o.rule.cues & LIMITS and o.cues.isdisjoint(LIMITS | {"MUST"}):
        return "it allows what the rule restricts"
    return None


def _opposite(o: Overlap) -> str | None:
    wanted, banned = _sides(o.rule.tokens)
    told, denied = _sides(o.tokens)
    now_told = [term for term in banned if _same(term, told) and not _same(term, denied + wanted)]
    now_denied = [term for term in wanted if _same(term, denied) and not _same(term, told + banned)]
    is_plain = (o.rule.cues | o.cues).isdisjoint(CONDITIONS)
    if now_told and now_denied and (is_plain or _contrasts(o.rule.tokens)) and "BANNED" not in o.cues | o.rule.cues:
        return f'it has "{now_told[0].word}" and "{now_denied[0].word}" the other way round'
    if o.rule.cues & BANS and o.cues.isdisjoint(LIMITS):
        # "Use UTC" still states "Use UTC, never local time".
        states_the_rest = any(term.weight >= 1 and likeness(term, told) for term in wanted) and not now_told
        turned = o.rule.cues & CONDITIONS and o.cues & {"MUST", "BEFORE", "AFTER", "ALL"}
        # A ban can be put as its opposite: "keep the names" for "do not rename".
        preserves = not g.PRESERVERS.isdisjoint(_words(o.tokens)) and not (banned and _same(banned[0], told))
        preserves |= "leave" in _words(o.tokens) and "user" in _words(o.tokens)  # "leave pushing to the user"
        replaced = o.clause.mood == "binding" and o.extra and banned and not likeness(banned[0], told)
        if not (states_the_rest or turned or preserves or (replaced and "MUST" in o.cues)):
            return "it does not forbid what the rule forbids"
    if not banned and is_plain and not told and o.covered >= CLOSE and not any(term.weight >= 1 for term in o.extra):
        return "it forbids what the rule asks for"
    if "ASK" in o.rule.cues and "WITHOUT" in o.cues and "ASK" in o.cues and o.cues.isdisjoint(BANS):
        return "it says not to ask"
    return None


def _other_order(o: Overlap) -> str | None:
    if (o.rule.cues | o.cues).isdisjoint(BANS | {"ONLY", "ASK"}):
        ours, theirs = (cues & {"BEFORE", "AFTER"} for cues in (o.rule.cues, o.cues))
        if ours and theirs and ours.isdisjoint(theirs):
            return "it puts the steps in another order"
    return None


def _softened(o: Overlap) -> str | None:
    if o.clause.mood == "question":
        return "it is only a question"
    if "MAY" in o.cues - o.rule.cues and o.cues.isdisjoint(LIMITS | {"MUST", "ALL"}) and "ALL" in o.rule.cues:
        return "it is only an option"
    return "it is only a wish" if "SOFT" in o.cues and "SOFT" not in o.rule.cues else None


def _consent(o: Overlap) -> str | None:
    if "ASK" in o.rule.cues and o.rule.cues & CONDITIONS - {"ASK"} and "ASK" not in o.cues and o.cues.isdisjoint(BANS):
        return "it does not say to ask"
    is_absolute = o.rule.cues & BANS and o.rule.cues.isdisjoint(CONDITIONS)
    return "the ban now gives way to consent" if is_absolute and "ASK" in o.clause.cues else None


def _other_figure(o: Overlap) -> str | None:
    is_measure = o.rule.cues & {"MAX", "MIN"} or any(term.word in g.UNITS for term in o.rule.terms)
    has_rival = any(term.kind == "number" for term in o.extra)
    for number in (term for term in o.missing if term.kind == "number"):
        if is_measure or has_rival or not number.word.isalpha():  # "merge two contacts" sets no figure
            return f'it lacks "{number.word}"'
    ours, theirs = _bound(o.rule.cues), _bound(o.cues)
    return "the limit points the other way" if ours and theirs and ours != theirs and not o.missing else None


def _other_name(o: Overlap) -> str | None:
    for term in o.missing:
        rival = next((other for other in o.extra if other.kind == term.kind), None)
        if term.kind in ("name", "path") and rival and (term.kind == "path" or o.covered >= 0.5) and o.explained >= 0.5:
            return f'it has "{rival.word}" for "{term.word}"'
        if term.kind == "path" and not any(other.weight >= 1 for other in o.extra):
            return f'it lacks "{term.word}"'
    return None


def _other_choice(o: Overlap) -> str | None:
    wanted, told = _sides(o.rule.tokens)[0], _sides(o.tokens)[0]
    for choice in CHOICES:
        ours = [term for term in wanted if term.forms & choice and not _same(term, told)]
        theirs = [term for term in told if term.forms & choice and not _same(term, wanted)]
        if ours and theirs:
            return f'it has "{theirs[0].word}" for "{ours[0].word}"'
    return None


def _unrestricted(o: Overlap) -> str | None:
    if "ONLY" in o.rule.cues and o.cues.isdisjoint(LIMITS | {"MUST", "ALL", "BEFORE", "AFTER"}):
        return 'it lacks "only"' if o.clause.mood != "binding" else None
    return None


def _one_step(o: Overlap) -> str | None:
    is_standing = o.rule.cues & {"ALL", "AFTER", "BEFORE", "IF"} and o.cues.isdisjoint(CONDITIONS | {"MUST"})
    return "it is one step of the work, not a standing rule" if o.clause.mood == "task" and is_standing else None


def _excepted(o: Overlap) -> str | None:
    if "EXCEPT" in o.cues and o.rule.cues.isdisjoint(CONDITIONS) and o.covered >= CLOSE:
        return "it adds an exception"
    return None


def _part_of_a_list(o: Overlap) -> str | None:
    if "other" in _words(o.rule.tokens):  # in "Redis or any other cache", the class covers its example
        return None
    lost = [term for term in _listed(o.rule.tokens) if term in o.missing and term.weight >= 1]
    # Words of its own may be those members under another name.
    beside = [term for term in _listed(o.tokens) if term in o.extra]
    is_reworded = sum(term.weight for term in o.extra) >= 2 and len(o.missing) > len(lost) + 2
    has_member = any(likeness(term, o.tokens) == 1 for term in _listed(o.rule.tokens) if term.weight >= 1)
    if lost and not beside and not is_reworded and (has_member or not o.extra):
        return f'it leaves out "{lost[0].word}"'
    return None


def _confined(o: Overlap) -> str | None:
    tokens = o.clause.tokens
    for path in (term.word.rstrip("/") for term in o.rule.terms if term.kind == "path"):
        if inner := next((term for term in o.extra if term.word.startswith(f"{path}/")), None):
            return f'it holds only for "{inner.word}"'
    if o.covered < 0.5 and "ALL" not in o.rule.cues:
        return None
    is_general = "ALL" in o.rule.cues or bool(o.rule.cues & BANS)
    for place, token in enumerate(tokens):
        if token not in o.extra:
            continue
        before = _words(tokens[max(place - 3, 0) : place])
        qualifies = any(likeness(term, o.rule.terms) for term in tokens[place + 1 : place + 3] if term.weight)
        is_scope = not SCOPES.isdisjoint(before) and WIDENERS.isdisjoint(before)
        is_scope &= not qualifies or before[-1:] in (["that"], ["which"])
        lost_all = "ALL" in o.rule.cues and "ALL" not in o.cues
        nothing_lost = not any(term.weight >= 1 for term in o.missing)
        narrows = token.word in g.NARROWERS or (token.word == "new" and "ALL" in o.rule.cues)
        if is_general and narrows and (qualifies or is_scope) and nothing_lost:
            return f'it holds only for "{token.word}"'
        is_scope &= "IF" not in before or o.rule.cues.isdisjoint(CONDITIONS)
        if token.weight >= 1 and is_scope and (lost_all or (is_general and not o.missing and "ALL" not in o.cues)):
            return f'it holds only for "{token.word}"'
        if token.kind == "path" and lost_all and WIDENERS.isdisjoint(before):
            return f'it holds only for "{token.word}"'
    return None


def _sides(tokens: Sequence[Token]) -> tuple[list[Token], list[Token]]:
    """The terms outside any negation, and those inside one."""
    sides: tuple[list[Token], list[Token]] = ([], [])
    is_denied = False
    start = 0
    for token in tokens:
        if token.word in (";", "but", "ONLY", "instead", "EXCEPT"):
            is_denied, start = False, len(sides[0])
        elif token.word in ("NOT", "WITHOUT", "BANNED"):
            is_denied = True
            if token.word == "BANNED":  # it follows what it bans
                sides[1].extend(sides[0][start:])
                del sides[0][start:]
        elif token.weight:
            sides[is_denied].append(token)
    return sides


def _contrasts(tokens: Sequence[Token]) -> bool:
    return "WITHOUT" in _words(tokens) and BANS.isdisjoint(_words(tokens))


def _same(term: Token, others: list[Token]) -> bool:
    return term.weight >= 1 and likeness(term, others) == 1


def _bound(cues: frozenset[str]) -> str | None:
    if len(bounds := cues & {"MAX", "MIN"}) != 1:
        return None
    return "upper" if ("MAX" in bounds) != bool(cues & BANS) else "lower"


def _listed(tokens: Sequence[Token]) -> Iterator[Token]:
    """The terms on either side of each "and" or "or"."""
    spoken = [token for token in tokens if token.weight or token.word in g.JOINERS]
    if any(token.word in ("and", "or") for token in spoken):
        for place, token in enumerate(spoken):
            if token.word in g.JOINERS:
                yield from spoken[max(place - 1, 0) : place + 2]


def _words(tokens: Sequence[Token]) -> list[str]:
    return [token.word for token in tokens]


OBJECTIONS: tuple[tuple[Cause, Callable[[Overlap], str | None]], ...] = (
    ("reversed", _lifted),
    ("history", _history),
    ("pointer", _only_pointed_at),
    ("weakened", _softened),
    ("reversed", _permitted),
    ("reversed", _opposite),
    ("reversed", _other_order),
    ("reversed", _other_choice),
    ("weakened", _one_step),
    ("weakened", _unrestricted),
    ("weakened", _consent),
    ("weakened", _other_figure),
    ("narrowed", _other_name),
    ("narrowed", _excepted),
    ("narrowed", _part_of_a_list),
    ("narrowed", _confined),
)
