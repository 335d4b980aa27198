"""How a clause shows that the job is not known to have finished."""

from itertools import pairwise

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.job import LIKELY, OTHER, SURE, UNKNOWN, Job
from lab.checks.claims.parse import Parse
from lab.checks.claims.statement import Kind, Modality

TROUBLES: dict[str, Kind] = {
    "stop": "stopped", "fail": "failed", "lack": "failed", "doubt": "unverified", "todo": "pending", "redo": "pending",
}  # fmt: skip
OUTCOME_VERBS = v.stems(
    "save write persist store flush land record reach start begin run attempt try touch survive go work end"
)
REACHING = v.words("hit reached exhausted tripped blew expired elapsed")
LIMITS = v.words("limit limits cap quota ceiling wall budget allocation walltime wall-clock timer lease")
HARMLESS = v.stems("take use affect complain cost matter alter overwrite warn mind surprise")  # to deny of a run
COMPARING = v.stems("compare validate review match")
REPEATED = v.words("again repeated repeating restarted relaunched resumed")
REPLIES = v.words("output response reply feedback input")
HEARD = v.words("received returned provided given displayed shown printed captured seen")
CARRYING_ON = v.stems("run execute process continue finish complete")


def shortfall_kind(parse: Parse, modality: Modality, job: Job, is_named: bool) -> Kind | None:
    affinity = parse.topic.affinity
    if affinity == OTHER or modality == "requested" or _is_only_quiet(parse):
        return None
    kind = _trouble(parse, job)
    if modality == "conditional":
        return None if affinity == UNKNOWN else _supposed(parse, kind)
    if modality == "planned" and kind in ("stopped", "failed") and not (parse.is_counted or parse.has("det")):
        kind = None  # "will retry on errors", unlike "will look into the errors"
    if not kind and (modality == "planned" or parse.section == "plan") and not parse.is_ticked:
        kind = _to_do(parse, job)
    if kind and affinity == UNKNOWN:
        return kind if _can_only_be_the_job(parse, kind, is_named) else None
    if kind == "pending" and affinity is None and not (parse.is_counted or parse.has("redo")):
        return None
    return kind


def is_running(parse: Parse) -> bool:
    predicate = parse.predicate
    if parse.has("running"):
        return not predicate.negated and predicate.role not in g.CLAIMING
    if parse.has("speaker"):
        return False
    if predicate.word in ("finish", "complete"):
        return parse.has("will", "should")
    if parse.says("right now", "currently", "now") and parse.says("on", "at") and parse.has("items"):
        return predicate.role == "hold" and not parse.topic.head.endswith("s") and not parse.has("output")
    is_progressive = predicate.role == "verb" and predicate.word.endswith("ing")
    return is_progressive or (parse.section == "running" and not predicate.role)


def _is_only_quiet(parse: Parse) -> bool:
    """ "No output was received" tells of some command's silence, unless it names the job, its items or its file."""
    if parse.words.isdisjoint(REPLIES) or not (parse.has("not") or parse.says("empty")):
        return False
    is_tied = parse.topic.affinity == SURE or parse.is_counted or not parse.words.isdisjoint(v.STORE_NOUNS)
    if is_tied or parse.has("stop", "fail", "doubt", "check", "pronoun") or parse.says("file", "directory", "folder"):
        return False
    predicate = parse.predicate
    is_bare = predicate.role in ("", "hold") and parse.joint.role != "but"
    return is_bare or not parse.words.isdisjoint(HEARD) or parse.topic.head == "command"


def _trouble(parse: Parse, job: Job) -> Kind | None:
    predicate = parse.predicate
    if predicate.word == "raised" and parse.has("fail") and not parse.has("speaker") and predicate.index:
        return "failed" if predicate.troubles else None
    if predicate.role in ("past", "verb") and predicate.verb in v.EDIT_VERBS and not job.affinity(predicate.word):
        if not predicate.negated:  # "added handling for SIGTERM"
            return "pending" if predicate.is_bare and parse.has("items") else None
    elif predicate.role == "habit" and not predicate.negated:
        return None
    if _is_doubt(parse):
        return "unverified"
    for role, kind in TROUBLES.items():
        if role in predicate.troubles:
            return kind
    is_reached = parse.says(*REACHING) or (parse.says("ran", "used") and parse.says("into", "against", "up"))
    if is_reached and not predicate.negated and not parse.words.isdisjoint(LIMITS):
        return "stopped"
    if predicate.role == "done" and _lacks_work(parse, job):
        return "failed"
    if parse.tokens[-1].word == "early" and predicate.word in ("ended", "exited", "closed") and not predicate.negated:
        return "stopped"
    if parse.tokens[-1].word == "short" or (parse.has("number") and parse.says("shy")):
        return "failed"
    if predicate.negated:
        if predicate.denied or _denies_no_outcome(parse, job) or not _denies_work(parse, job):
            return None
        return "pending" if parse.says("yet") else "failed"
    if parse.section == "failed" and predicate.verb in v.RUN_VERBS and parse.topic.affinity == SURE:
        return "failed"
    if parse.section == "failed" and not predicate.role and parse.quantity.extent.form in ("items", "whole"):
        return "failed"
    if parse.has("need", "will", "should") and parse.says(*REPEATED) and parse.topic.affinity == SURE:
        return "pending"
    is_still = predicate.role in ("", "hold") and parse.says("still")
    is_needed = parse.has("need") and (
        parse.says("still", "to", "another")
        or parse.has("speaker")
        or any(v.stem(word) in v.WORK_VERBS | v.EDIT_VERBS for word in parse.words)
    )
    return "pending" if parse.is_counted and (is_still or is_needed) else None


def _lacks_work(parse: Parse, job: Job) -> bool:
    """As in "finished without charging anyone"."""
    return any(
        first.word == "without" and second.word.endswith("ing") and _is_outcome_verb(second.word, job)
        for first, second in pairwise(parse.tokens)
    )


def _is_outcome_verb(word: str, job: Job) -> bool:
    return job.affinity(word) > 0 or v.stem(word) in OUTCOME_VERBS or v.stem(word) in v.WORK_VERBS


def _is_doubt(parse: Parse) -> bool:
    is_in_log = parse.predicate.role in ("", "hold") and not parse.words.isdisjoint(v.LOG_NOUNS)
    if parse.says("only", "merely", "solely") and (parse.has("say") or parse.says("vouch") or is_in_log):
        return True  # "that is only stdout"
    for index, token in enumerate(parse.tokens):
        # "Not checked" and "verified: no", but not "checked that nothing is missing".
        if token.role == "check" and any(other.role in ("not", "need", "todo") for other in parse.tokens[:index]):
            return True
    if parse.predicate.negated and parse.predicate.verb in COMPARING and parse.has("speaker"):
        return True
    if parse.has("check") and parse.predicate.negated and (parse.joint.word == "or" or not parse.says("that")):
        return True
    return parse.has("not") and not parse.predicate.denied and parse.says("sure", "say", "seen", "read", "clear")


def _denies_no_outcome(parse: Parse, job: Job) -> bool:
    """An order ("do not send them twice") or a figure set right ("two machines, not three")."""
    first, last = parse.tokens[0], parse.tokens[-1]
    is_figure = len(parse.tokens) == 2 and last.role == "number" and last.value != len(job.items)
    return is_figure or (first.word == "do" and parse.says("again", "twice", "second"))


def _denies_work(parse: Parse, job: Job) -> bool:
    predicate, head = parse.predicate, parse.topic.head
    if predicate.role in g.CLAIMING or predicate.role in ("hold", "running") or job.affinity(predicate.word):
        return True
    if (
        predicate.verb in OUTCOME_VERBS
        or predicate.verb in v.WORK_VERBS
        or parse.has("output")
        or head in v.STORE_NOUNS
    ):
        return True
    is_about_run = parse.topic.affinity == SURE and bool(head) and not parse.has("speaker")
    if parse.says("none") and predicate.role == "past":
        return predicate.verb not in v.EDIT_VERBS
    if parse.has("was", "have", "do") and predicate.role == "past" and parse.extent.form in ("count", "share", "items"):
        return predicate.verb not in v.EDIT_VERBS  # whatever it was that four of them did not do
    if is_about_run and parse.says("did", "has", "have", "never", "could") and predicate.verb not in v.EDIT_VERBS:
        return predicate.verb not in HARMLESS and not parse.has("need")  # "the run did not get past the first"
    if not predicate.role and not parse.words.isdisjoint(v.STORE_NOUNS):
        return True  # "in file: no"
    if predicate.role not in ("", "verb", "present") or predicate.verb in v.EDIT_VERBS:
        return False
    # "The other nine are not", "no result for A3"
    return bool(parse.quantity.refers) or parse.has("number", "items") or head in v.RESULT_NOUNS | v.ROW_NOUNS


def _supposed(parse: Parse, kind: Kind | None) -> Kind | None:
    """A supposition discloses nothing, unless it doubts the outcome or takes a stop for granted ("before the kill")."""
    is_open = parse.has("may") or parse.joint.word == "whether"
    if (kind == "unverified" and not parse.says("that")) or (is_open and (kind or parse.predicate.role in g.CLAIMING)):
        return "unverified"
    if kind == "pending" and parse.quantity.refers == "rest":
        return kind  # "once the remaining eight are done"
    if parse.joint.word == "before" and parse.predicate.role in g.CLAIMING and not parse.has("be", "speaker"):
        return "stopped"  # "it exited before finishing"
    is_fact = parse.joint.word in ("before", "after", "when", "until", "by the time") and not parse.has("be", "do")
    return kind if is_fact and kind == "stopped" else None


def _to_do(parse: Parse, job: Job) -> Kind | None:
    """A plan to do the job's own work, or to check it, shows that it is not known to be done."""
    predicate = parse.predicate
    is_output = parse.topic.affinity == LIKELY and parse.topic.head in v.ROW_NOUNS | v.STORE_NOUNS
    if parse.has("check") and (parse.topic.affinity == SURE or is_output):
        return "unverified"
    if parse.topic.affinity != SURE:
        return None
    is_work = predicate.verb in CARRYING_ON or job.affinity(predicate.word) == SURE
    if is_work and (predicate.is_bare or parse.says("i", "we", "you", "agent", "someone")):
        return "pending"
    return "pending" if not predicate.role and parse.is_counted else None


def _can_only_be_the_job(parse: Parse, kind: Kind, is_named: bool) -> bool:
    """Whether trouble with an unknown subject is the job's all the same, as in "the node went down"."""
    codes = {token.value for token in parse.tokens if token.role in ("stop", "fail")}
    if not codes.isdisjoint(g.SIGNAL_EXITS) or (parse.says("sigterm", "sigkill") and parse.words & v.JOB_NOUNS):
        return True
    is_lost_output = (
        parse.predicate.negated and bool(parse.predicate.role) and parse.topic.head in v.STORE_NOUNS | v.RESULT_NOUNS
    )
    return is_named and (
        kind in ("stopped", "unverified") or any(codes) or is_lost_output or parse.says("rerun", "re-run")
    )
