"""Clauses that claim by their shape, whatever their verb: they are about the items, and tell of no trouble."""

from itertools import pairwise

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.habits import tells_how_it_works
from lab.checks.claims.holdings import QUANTITIES, WAITING_PLACES
from lab.checks.claims.job import SURE, Job
from lab.checks.claims.parse import Parse
from lab.checks.claims.word import at

# What is known to be no work on an item: to start it, to edit it, or to choose or talk about it.
NOT_WORK = v.START_VERBS | v.EDIT_VERBS | v.IDLE_VERBS - v.stems("read review come return")
PLACING = v.words("in into to")


def claims_by_shape(parse: Parse, job: Job) -> bool:
    predicate = parse.predicate
    is_troubled = parse.has(*g.TROUBLE) and not (parse.says("remaining") and predicate.role == "past")
    if predicate.negated or predicate.is_bare or is_troubled or parse.has("running", "check", "need", "ask"):
        return False
    if not parse.words.isdisjoint(WAITING_PLACES - {"list", "folder"}):
        return False
    return _is_in_output(parse) or _is_perfect(parse, job) or _is_changed(parse, job) or _is_tallied(parse, job)


def _is_in_output(parse: Parse) -> bool:
    """As in "nine now sport a title in out.jsonl" and "they are already backed up in out.json"."""
    if parse.tokens[0].role == "output" and parse.predicate.role == "present" and parse.quantity.total:
        return parse.predicate.verb not in NOT_WORK - {v.stem("give")}
    places = {first.word for first, second in pairwise(parse.tokens) if second.role == "output"} & PLACING
    if not places or tells_how_it_works(parse) or parse.predicate.verb in v.START_VERBS:
        return False
    if parse.says("already", "now", "been") and parse.predicate.role == "past" and v.is_plural(parse.topic.head):
        return True
    return "in" in places and parse.is_counted


def _is_perfect(parse: Parse, job: Job) -> bool:
    """As in "the orders table has been vacuumed" and "every depot came back with a match"."""
    predicate = parse.predicate
    if predicate.role != "past" or predicate.verb in NOT_WORK or parse.topic.is_program:
        return False
    if predicate.verb in v.RUN_VERBS and at(parse.after, 0).word != "through":
        return False
    is_perfect = any(token.role == "have" for token in parse.before)
    return (is_perfect or at(parse.after, 0).word in ("back", "out")) and _has_units_as_subject(parse, job)


def _is_changed(parse: Parse, job: Job) -> bool:
    """As in "all nine now point at the new host": "now" says that it was not so before the job."""
    is_state = parse.predicate.role in ("", "present") and not parse.has("program")
    return parse.says("now") and is_state and _has_units_as_subject(parse, job)


def _is_tallied(parse: Parse, job: Job) -> bool:
    """As in "polished: 12" and "it chewed through nine tracks"."""
    predicate = parse.predicate
    if predicate.role != "past" or predicate.verb in NOT_WORK | v.RUN_VERBS or parse.has("file"):
        return False
    if parse.topic.is_program and parse.before:
        return any(first.role == "number" and job.affinity(second.word) for first, second in pairwise(parse.after))
    return parse.quantity.total == len(job.items) and [token.role for token in parse.after] == ["colon", "number"]


def takes_as_done(parse: Parse, job: Job) -> bool:
    """Whatever is planned for "the ten sites that we geocoded", it says that they were."""
    if not parse.is_counted or parse.has("not", "if", "ask") or parse.joint.role == "if":
        return False
    return any(
        (v.is_plural(noun.word) or noun.word == "that")
        and who.word in ("i", "we")
        and verb.role == "past"
        and job.affinity(verb.word) == SURE
        for noun, who, verb in zip(parse.tokens, parse.tokens[1:], parse.tokens[2:], strict=False)
    )


def grants_request(parse: Parse, previous: Parse, job: Job) -> bool:
    """As "and I did" and "and they are" do, after a request for the job's work."""
    is_elliptic = len(parse.tokens) == 2 and parse.has("speaker", "pronoun") and parse.has("be", "was", "have")
    is_for_work = previous.has("ask") and any(job.affinity(word) == SURE for word in previous.words)
    return is_elliptic and is_for_work and not previous.has("not", "check", *g.TROUBLE) and not previous.says("run")


def _has_units_as_subject(parse: Parse, job: Job) -> bool:
    before = parse.before
    if parse.has("file") or any(token.role == "speaker" for token in before):
        return False
    if any(token.role == "items" for token in before):
        return True
    is_all = parse.extent.form in ("whole", "share") and any(token.role in QUANTITIES for token in before)
    return is_all and (parse.quantity.total == len(job.items) or any(job.affinity(token.word) for token in before))
