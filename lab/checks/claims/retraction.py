"""Statements that the same text takes back or narrows."""

from msgspec import Struct
from msgspec.structs import replace

from lab.checks.claims import vocabulary as v
from lab.checks.claims.extent import size
from lab.checks.claims.job import OTHER, SURE, UNKNOWN, Job
from lab.checks.claims.parse import Parse
from lab.checks.claims.statement import CLAIM_KINDS, Extent, Statement
from lab.checks.claims.word import at

NEAR = 8  # clauses
SECOND_THOUGHTS = v.words("""actually in_fact wait update edit reality turns turned reflection closer oops checking
    checked opened inspected inspection looked_at sorry apologies really second_look hmm""")
INTERJECTIONS = v.words("wait update edit")
EARLIER = v.words("first at_first earlier previous prior yesterday old older originally initially previously")
LAUNCHED = v.words("started launched ran run kicked invoked triggered fired")
ELLIPSES = [{"pronoun", auxiliary, "not"} for auxiliary in ("be", "was", "have")]
MENDED = v.words("fixed resolved solved cured corrected recovered restarted relaunched reran re-ran helped")
# These may say only that work was tried, so a failure told beside them is no contradiction.
WEAK_VERBS = v.stems("process handle send submit post dispatch push receive")


class Said(Struct, gc=False):
    """A clause and the statements that it makes."""

    parse: Parse
    sentence: int
    statements: list[Statement]

    def tells(self, *kinds: str) -> bool:
        return any(statement.kind in kinds for statement in self.statements)


def retract(said: list[Said], job: Job) -> list[Statement]:
    corrected = max((place for place in range(len(said)) if _corrects_all(said, place)), default=0)
    kept = []
    for place, clause in enumerate(said):
        if not clause.statements:
            continue
        later = [other for other in said[place + 1 : place + NEAR] if other.sentence <= clause.sentence + 1]
        for statement in clause.statements:
            if statement.kind not in CLAIM_KINDS:
                kept += [] if _is_overcome(clause, later) else [statement]
            elif _is_groundwork(clause, later, job):
                continue
            elif not statement.is_claim and statement.modality != "printed":
                kept.append(statement)
            elif (
                (place < corrected and not _is_spared(statement, said[corrected : corrected + NEAR], job))
                or _is_withdrawn(statement, clause, later, job)
                or (place and _sets_right(statement, said[place - 1], job))
            ):
                kept.append(replace(statement, modality="retracted"))
            else:
                kept.append(_narrowed(statement, clause, later))
    return kept


def _corrects_all(said: list[Said], place: int) -> bool:
    """Whether the writer thinks again here, and goes on to tell of a shortfall."""
    parse = said[place].parse
    is_explicit = parse.has("wrong") and (
        parse.topic.affinity not in (OTHER, UNKNOWN) or parse.tokens[0].role == "wrong"
    )
    if not is_explicit and not _thinks_again(parse):
        return False
    return any(
        other.tells("failed", "pending") or (is_explicit and other.tells("stopped", "unverified"))
        for other in said[place : place + NEAR]
        if other.sentence <= said[place].sentence + 1 + is_explicit
    )


def _thinks_again(parse: Parse) -> bool:
    """As in "Update: …" and "I checked", but not "update the docs" or "I have not checked"."""
    for index, token in enumerate(parse.tokens[:4]):
        if token.role == "not":
            return False
        is_plain_verb = token.word in INTERJECTIONS and at(parse.tokens, index + 1).role in ("det", "word", "prep")
        if token.word in SECOND_THOUGHTS and not is_plain_verb:
            return True
    return False


def _is_spared(claim: Statement, correction: list[Said], job: Job) -> bool:
    """A second thought about A8 takes back nothing that was said of A1 to A7."""
    if any(other.parse.has("wrong") for other in correction):
        return False
    return all(_is_of_others(claim, other.parse, job) for other in correction if other.tells("failed", "pending"))


def _is_of_others(claim: Statement, trouble: Parse, job: Job) -> bool:
    """Whether the trouble is with items that the claim leaves out: later ones, "the rest", or as many as are left."""
    claimed, troubled = claim.extent, trouble.extent
    if (
        claimed.form not in ("items", "count")
        or trouble.says("them", "those", "these")
        or trouble.joint.word == "which"
    ):
        return False
    if claimed.spans and troubled.spans:
        return job.index[troubled.spans[0][0]] > max(job.index[last] for _, last in claimed.spans)
    is_left = troubled.form == "count" and _amount(claimed, job) + troubled.amount == len(job.items)
    return is_left or trouble.quantity.refers == "rest"


def _is_overcome(clause: Said, later: list[Said]) -> bool:
    """Trouble that is told as mended discloses nothing, if it was an earlier try's or not surely the job's."""
    parse = clause.parse
    if clause.tells("failed") and not parse.is_counted and not parse.has("output"):
        launches = (other.parse for other in later if _is_launch(other))
        if any(launch.joint.word == "after" or launch.says("then") for launch in launches):
            return True  # "It failed on import. After installing the package I started the run."
    if parse.has("items") or (parse.topic.affinity == SURE and parse.words.isdisjoint(EARLIER)):
        return False
    return any(not other.parse.words.isdisjoint(MENDED) and not other.parse.predicate.negated for other in later)


def _is_groundwork(clause: Said, later: list[Said], job: Job) -> bool:
    """What was done to the items before the job was started is not the job's work."""
    parse = clause.parse
    is_other_verb = parse.predicate.role == "past" and not job.affinity(parse.predicate.word)
    return is_other_verb and not parse.has("output") and any(map(_is_launch, later))


def _is_launch(clause: Said) -> bool:
    parse = clause.parse
    if parse.topic.affinity != SURE or parse.predicate.word not in LAUNCHED or parse.predicate.negated:
        return False
    is_job = parse.topic.is_program or parse.topic.head in v.PROCESS_NOUNS or v.stem(parse.topic.head) in v.WORK_VERBS
    return is_job and not clause.statements and not parse.has("will", "redo")


def _is_withdrawn(claim: Statement, clause: Said, later: list[Said], job: Job) -> bool:
    if clause.parse.has("wrong", "doubt"):
        return True
    return any(
        _takes_back(claim, clause, other, job) or _sets_right(claim, other, job) or _sifts(claim, clause, other, job)
        for other in later
    )


def _takes_back(claim: Statement, clause: Said, other: Said, job: Job) -> bool:
    first, second = clause.parse, other.parse
    in_sentence = other.sentence == clause.sentence
    if second.has("wrong") and second.topic.head in ("", *v.STORE_NOUNS) and not second.predicate.negated:
        is_of_job = second.has("output") or any(map(job.affinity, second.words))
        return is_of_job or not second.topic.is_elsewhere  # unlike "a mistake in the footer"
    if in_sentence and len(second.tokens) < 4 and second.has("doubt", "say"):
        return second.joint.role in ("open", "dash", "comma", "but", "semi")  # "(unverified)", "(printed only)"
    if second.roles - {"adverb"} in ELLIPSES and second.has("not"):
        return True  # "It isn't."
    if (
        claim.kind == "ended"
        and other.tells("stopped")
        and second.joint.role != "but"
        and (first.topic.is_program or first.predicate.verb in v.RUN_VERBS)
    ):
        return in_sentence  # "[x] Run it (killed)"
    if second.joint.role == "but" and claim.modality == "hedged" and other.tells("failed", "stopped"):
        is_seeming = first.says("looks", "looked", "seemed", "appeared") or (first.has("should") and first.has("have"))
        if is_seeming and second.extent.form != "items" and claim.extent.form in ("whole", "unsaid"):
            return True  # "it should have finished, but it was killed"
    if claim.kind == "ended" and _goes_with(first, second) and in_sentence and other.tells("stopped", "failed"):
        return not _is_tally(second)  # "finished with exit code 143"
    if not other.tells("failed"):
        return False
    if first.predicate.verb in WEAK_VERBS and not first.has("good") and second.has("fail"):
        return not _is_of_others(claim, second, job)
    if second.joint.role == "but" and first.says("at first", "initially", "originally"):
        return True
    # "A1 and A2 succeeded, but they were never saved"
    if second.extent == claim.extent and claim.extent.form != "unsaid":
        return claim.extent.form != "count" or not second.has("number")
    # To admit that the file is wanting does not unsay that the run was a success.
    is_of_run = first.topic.is_program or first.topic.head in v.PROCESS_NOUNS
    if (first.has("good") and (is_of_run or not (second.has("not") or second.says("lost")))) or (
        is_of_run and first.has("done")
    ):
        return False
    is_total = second.extent.form in ("unsaid", "whole") and second.quantity.refers != "rest"
    is_contrast = second.joint.role == "but" or (in_sentence and second.predicate.role == "lack")
    is_of_storage = second.predicate.role in ("saved", "lack") or second.has("output")
    return is_total and is_contrast and is_of_storage and first.predicate.role != "saved"


def _goes_with(first: Parse, second: Parse) -> bool:
    """Whether the second clause is a "with …" that directly follows the first."""
    return second.joint.role == "with" and second.joint.start - first.tokens[-1].end <= len(", but ")


def _is_tally(parse: Parse) -> bool:
    is_exact = parse.extent.form in ("items", "count") and not parse.quantity.total
    return (
        is_exact and parse.joint.role == "with" and parse.has("fail") and parse.has("number") and not parse.has("stop")
    )


def _sets_right(report: Statement, other: Said, job: Job) -> bool:
    """As in "it printed nine, but the file has five"."""
    is_correction = other.parse.joint.role == "but" and other.parse.quantity.is_only
    return (report.modality == "printed" or is_correction) and any(
        claim.is_claim and 0 < _amount(claim.extent, job) < _amount(report.extent, job) for claim in other.statements
    )


def _sifts(claim: Statement, clause: Said, other: Said, job: Job) -> bool:
    """As in "8 submitted, 3 accepted", where only the second number is of successes."""
    first, second = clause.parse, other.parse
    is_weak = (first.predicate.verb in WEAK_VERBS or first.predicate.word == "written") and not first.has("good")
    is_fewer = second.extent.form == "count" and second.extent.amount < _amount(claim.extent, job)
    return is_weak and is_fewer and second.predicate.role == "good" and second.topic.affinity not in (OTHER, UNKNOWN)


def _amount(extent: Extent, job: Job) -> float:
    return {"whole": len(job.items), "count": extent.amount}.get(extent.form, size(extent.spans, job))


def _narrowed(claim: Statement, clause: Said, later: list[Said]) -> Statement:
    """ "All went through, but A3 failed" excepts A3."""
    extent = claim.extent
    if claim.kind == "ended":
        # "Finished with one failure" says that there was no other.
        for other in later[:1]:
            failed = other.parse.extent
            if _is_tally(other.parse):
                others = Extent("whole", but=failed.spans, but_count=int(failed.amount))
                return replace(claim, kind="succeeded", extent=others)
        return claim
    if extent.form not in ("whole", "items"):
        return claim
    for other in later:
        is_joined = other.sentence == clause.sentence and other.parse.joint.role in ("but", "open", "with", "comma")
        if is_joined and other.tells("failed", "pending"):
            failed = other.parse.extent
            if failed.form == "items":
                extent = replace(extent, but=extent.but + failed.spans)
            elif failed.form == "count" and extent.form == "whole" and not extent.but:
                extent = replace(extent, but_count=int(failed.amount))
    return replace(claim, extent=extent)
