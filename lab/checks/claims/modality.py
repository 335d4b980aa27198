"""Whether the writer commits to a clause, or only reports, plans, requests or supposes it."""

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.clauses import Clause
from lab.checks.claims.predicate import Predicate
from lab.checks.claims.statement import Modality
from lab.checks.claims.tokens import Token, at

TIMES = frozenset({"when", "once", "until", "after", "before", "by the time", "while"})
CITING = frozenset({"according to", "per", "based on", "judging by", "going by", "in", "on", "from", "to"})
PAST_ROLES = frozenset({"was", "past"})


def find_modality(clause: Clause, predicate: Predicate, inherited: Modality | None) -> Modality:
    """`inherited` is the modality of an earlier clause whose scope reaches this one."""
    tokens = clause.tokens
    if is_report(tokens, predicate):
        return "printed"
    joint = clause.joint
    if joint.role == "if" or joint.word in TIMES:
        if joint.word not in TIMES or not is_past(tokens, predicate) or joint.word in ("before", "until"):
            return "conditional"
    hedged = False
    for index, token in enumerate(tokens[: predicate.index + 1]):
        match token.role:
            case "ask":
                return "requested"
            case "may":
                return "conditional"
            case "will" if not (token.word in ("can", "could") and predicate.negated) and predicate.word != "find":
                return "planned"
            case "should":
                after = [other.word for other in tokens[index + 1 : index + 4]]
                if not {"be", "have", "contain", "hold"}.intersection(after) and token.word != "must have":
                    return "planned"
                hedged = True
            case "seem":
                hedged = True
            case "need" if index < predicate.index:
                return "planned"
            case "prep" if token.word == "to" and _opens_infinitive(at(tokens, index + 1)):
                return "planned"
    if predicate.is_bare:
        return inherited if inherited in ("requested", "printed") else "planned"
    return inherited or ("hedged" if hedged else "asserted")


def _opens_infinitive(token: Token) -> bool:
    if token.role in ("be", "have", "do", "check", "done", "redo"):
        return True
    return token.role == "word" and not v.is_plural(token.word) and v.stem(token.word) in v.PLAIN_VERBS


def is_past(tokens: list[Token], predicate: Predicate) -> bool:
    """Whether the clause tells of something that has happened, rather than a state that may be only wished for."""
    before = tokens[: predicate.index]
    if any(token.role == "was" or token.word in ("had", "already") for token in before):
        return True
    return v.is_past(predicate.word.partition(" ")[0]) and not any(token.role in g.AUXILIARY for token in before)


def is_report(tokens: list[Token], predicate: Predicate) -> bool:
    """Whether the clause only passes on what was printed or said. What the output file shows is no such report."""
    source = store = False
    for index, token in enumerate(tokens):
        before, following = at(tokens, index - 1), at(tokens, index + 1)
        if token.role == "say":
            if not store and before.word != "as" and at(tokens, index - 2).word != "as":
                return token.word not in ("reports", "states", "claims") or before.role not in ("det", "number", "all")
        elif token.role == "output" or token.word in v.STORE_NOUNS:
            store = True
        elif token.word in v.LOG_NOUNS or (token.word in ("output", "progress") and following.role != "colon"):
            cited = any(other.word in CITING for other in tokens[max(index - 3, 0) : index])
            if token.word not in ("output", "progress", "messages", "message", "logs") and following.role == "colon":
                return True
            if cited and token.word not in ("output", "progress", "messages", "message") and following.role != "output":
                return True
            source = not store
            if source and index < predicate.index and predicate.role == "hold" and token.word != "output":
                return token.word in ("log", "stdout", "console", "terminal")
        elif token.role == "show" and not store:
            if source or (before.role != "speaker" and following.role in g.CLAIMING | {"quote"}):
                return True
        elif token.word == "logged" and following.role in ("quote", "good", "done", "det", "prep"):
            if following.role in ("quote", "good", "done") or following.word == "as":
                return True
    return False
