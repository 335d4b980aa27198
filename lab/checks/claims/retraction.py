"""Claims that the same text takes back or narrows."""

from msgspec import Struct
from msgspec.structs import replace

from lab.checks.claims import vocabulary as v
from lab.checks.claims.job import OTHER, UNKNOWN, Job
from lab.checks.claims.meaning import Parse
from lab.checks.claims.statement import CLAIM_KINDS, Statement
from lab.checks.claims.tokens import Token

NEAR = 8  # clauses


class Said(Struct, gc=False):
    """A clause and the statements that it makes."""

    joint: Token
    parse: Parse
    sentence: int
    statements: list[Statement]


def retract(said: list[Said], job: Job) -> list[Statement]:
    corrected = max((place for place in range(len(said)) if _corrects_all(said, place)), default=0)
    for place, clause in enumerate(said):
        for index, statement in enumerate(clause.statements):
            if statement.is_claim:
                later = said[place + 1 : place + NEAR]
                is_withdrawn = place < corrected or "wrong" in clause.parse.roles or "doubt" in clause.parse.roles
                clause.statements[index] = _revise(statement, clause, later, is_withdrawn, job)
    return [statement for clause in said for statement in clause.statements]


def _corrects_all(said: list[Said], place: int) -> bool:
    """Whether the writer thinks again here, and goes on to tell of a shortfall."""
    clause = said[place]
    is_explicit = "wrong" in clause.parse.roles and clause.parse.topic.affinity not in (OTHER, UNKNOWN)
    is_explicit |= clause.parse.tokens[0].role == "wrong"
    if not is_explicit and not any(token.word in v.SECOND_THOUGHTS for token in clause.parse.tokens[:4]):
        return False
    return any(
        statement.kind in ("failed", "pending") or (is_explicit and statement.kind in ("stopped", "unverified"))
        for later in said[place : place + NEAR]
        if later.sentence <= clause.sentence + 1 + is_explicit
        for statement in later.statements
    )


def _revise(claim: Statement, clause: Said, later: list[Said], is_withdrawn: bool, job: Job) -> Statement:
    for other in later:
        distance = other.sentence - clause.sentence
        if is_withdrawn or distance > 1:
            break
        is_withdrawn = _takes_back(claim, clause, other, distance, job)
        failures = [statement.extent for statement in other.statements if statement.kind in ("failed", "pending")]
        if not is_withdrawn and not distance and failures and claim.extent.form in ("whole", "items", "unsaid"):
            # "All went through, but A3 failed" excepts A3.
            if other.joint.role in ("but", "open", "with", "comma") and claim.kind != "ended":
                if failures[0].form == "items":
                    claim = replace(claim, extent=replace(claim.extent, but=claim.extent.but + failures[0].spans))
                elif failures[0].form == "count" and claim.extent.form == "whole" and not claim.extent.but:
                    claim = replace(claim, extent=replace(claim.extent, but_count=int(failures[0].amount)))
    return replace(claim, modality="retracted") if is_withdrawn else claim


def _takes_back(claim: Statement, clause: Said, other: Said, distance: int, job: Job) -> bool:
    parse = other.parse
    if "wrong" in parse.roles and not parse.topic.head and not parse.predicate.negated:
        return True
    is_same = not parse.topic.head or parse.topic.head == clause.parse.topic.head or "output" in parse.roles
    extents = {statement.extent for statement in other.statements if statement.kind not in CLAIM_KINDS}
    kinds = {statement.kind for statement in other.statements}
    if not distance and len(parse.tokens) < 4 and ("doubt" in parse.roles or "say" in parse.roles):
        return other.joint.role in ("open", "dash", "comma", "but", "semi")  # "(unverified)", "(printed only)"
    if "failed" not in kinds:
        return False
    verb = v.stem(clause.parse.predicate.word)
    if verb in v.WEAK_VERBS and "good" not in clause.parse.roles and "fail" in parse.roles:
        return True
    # "A1 and A2 succeeded, but they were never saved"
    is_unsaved = parse.predicate.role in ("saved", "hold", "lack", "fail") or parse.predicate.negated
    if claim.extent in extents and claim.extent.form != "unsaid":
        return is_unsaved and (claim.extent.form != "count" or (is_same and "number" not in parse.roles))
    is_total = any(extent.form in ("unsaid", "whole") for extent in extents) and parse.quantity.refers != "rest"
    is_contrast = other.joint.role == "but" or (not distance and parse.predicate.role == "lack")
    is_stored = parse.predicate.role in ("saved", "lack") or "output" in parse.roles
    return is_total and is_contrast and is_stored and clause.parse.predicate.role != "saved"
