"""What a clause would claim, were it asserted and about the job."""

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.job import SURE, Job
from lab.checks.claims.modality import tells_how_it_works
from lab.checks.claims.parse import Parse
from lab.checks.claims.statement import Kind
from lab.checks.claims.tokens import at

TIMELESS = v.words(
    "completes finishes succeeds finish succeed finishing completing go_through come_through get_through"
)
GAPS = v.words(
    "to_do to_go missing miss missed skipped left left_out remaining remain remains outstanding pending gaps"
)
STATES = v.words("ready live available in_place usable covered present")
EVERYDAY = v.words("committed logged captured appended populated")  # alone, these are mostly about other things
WAITING_PLACES = v.words("queue list input inputs scope batch backlog plan config folder directory format still")
QUANTITIES = ("items", "all", "number", "rest", "share", "both")


def claim_kind(parse: Parse, job: Job) -> Kind | None:
    predicate = parse.predicate
    if _is_about_code(parse, job) or _is_another_step(parse, job):
        return None
    if predicate.role in ("", "tick", "verb", "past") and parse.is_ticked:
        return _ticked(parse, job)
    match predicate.role:
        case "good" | "done" if predicate.word not in TIMELESS or parse.has("was", "seem", "not"):
            return "succeeded" if parse.has("good") or parse.is_counted or parse.quantity.refers else "ended"
        case "saved" if predicate.word in EVERYDAY and not (parse.is_counted or parse.has("output")):
            return None
        case "hold" if predicate.word == "has" and parse.says("each") and job.affinity(parse.topic.head):
            return "succeeded" if _holds_work(parse, job) else None
        case "hold" if not tells_how_it_works(parse):
            return _stored(parse, job) if _holds_work(parse, job) else None
        case "saved":
            return _stored(parse, job)
        case "past":
            return _done(parse, job)
        case "check" if parse.is_counted and predicate.is_past:
            is_subject = predicate.index > 0 and not parse.has("speaker") and parse.quantity.total == len(job.items)
            is_work = predicate.verb in job.words or predicate.word in ("confirmed", "verified", "counted")
            return "succeeded" if is_work or is_subject else None
        case "" if parse.is_counted:
            return _verbless(parse, job)
    return None


def denial_kind(parse: Parse) -> Kind | None:
    """What it claims to deny trouble: "nothing is missing" claims all, and "nothing failed" a little less."""
    for token in parse.predicate.denied:
        if (token.role == "redo") if parse.has("items") else (token.word in GAPS):
            return "succeeded"
        if token.role == "fail":
            return "unfailing"
    return None


def _ticked(parse: Parse, job: Job) -> Kind | None:
    predicate = parse.predicate
    if predicate.verb in v.START_VERBS or (predicate.verb in v.IDLE_VERBS and job.affinity(predicate.word) < SURE):
        return "succeeded" if predicate.verb in v.WORK_VERBS else None
    if predicate.verb in v.RUN_VERBS:
        # Under "Done", "ran the script" may only be history.
        return "ended" if predicate.is_bare or parse.is_counted or parse.has("tick", "good") else None
    return "succeeded"


def _done(parse: Parse, job: Job) -> Kind | None:
    """A verb in the past: any that does not merely start, edit or mention something can tell of the job's work."""
    predicate, head = parse.predicate, parse.topic.head
    verb, affinity = predicate.verb, job.affinity(predicate.word)
    if verb in v.START_VERBS and verb not in v.WORK_VERBS:
        return None
    if predicate.word == "submitted" and not (parse.is_counted or v.is_plural(head)):
        return None  # as a job is, to a cluster
    if parse.has("good") or (verb in v.RUN_VERBS and predicate.denied):
        return "succeeded"
    if verb in v.RUN_VERBS:
        return "ended" if parse.has("all") and not parse.topic.is_program else None
    if affinity == SURE:
        is_claim = True
    elif predicate.word in ("took", "made"):
        is_claim = job.affinity(head) == SURE and v.stem(head) in v.WORK_VERBS
    elif verb in v.IDLE_VERBS:
        is_claim = predicate.word in ("returned", "came") and _names_results(parse)
    elif verb in v.WORK_VERBS:
        is_claim = parse.is_counted or affinity > 0 or parse.has("output") or v.is_plural(head)
        is_claim |= bool(parse.quantity.refers)
    else:
        is_exact = parse.has("items", "all") or (parse.quantity.is_partial and parse.extent.form != "some")
        is_exact &= not (at(parse.after, 0).word == "at" and at(parse.after, 1).role == "items")
        is_claim = parse.is_counted and is_exact and not parse.has("file") and head not in ("line", "lines")
    return "succeeded" if is_claim else None


def _stored(parse: Parse, job: Job) -> Kind:
    is_about_rows = not parse.words.isdisjoint(v.ROW_NOUNS) and not parse.has("good")
    return "recorded" if is_about_rows and not _takes_for_granted(parse, job) else "succeeded"


def _verbless(parse: Parse, job: Job) -> Kind | None:
    """As in "Upload: 9/12", "sync: 100%" and "out.jsonl: 12 transcripts"."""
    is_fraction = parse.says("/") or (parse.says("of") and parse.has("colon"))
    if (is_fraction and parse.quantity.total == len(job.items)) or (parse.has("percentage") and parse.topic.head):
        return "succeeded"
    is_exact = parse.quantity.extent.form in ("whole", "count", "items") and not tells_how_it_works(parse)
    return _stored(parse, job) if is_exact and (parse.has("output") or _takes_for_granted(parse, job)) else None


def _is_about_code(parse: Parse, job: Job) -> bool:
    """Writing or fixing the job's program is not doing the job."""
    predicate, topic = parse.predicate, parse.topic
    if predicate.role in ("past", "verb") and predicate.verb in v.EDIT_VERBS and job.affinity(predicate.word) < SURE:
        return topic.is_program or not (parse.has("output") and parse.is_counted)
    is_object = any(token.word == topic.head for token in parse.after)
    if predicate.word in ("wrote", "built", "created") and topic.head in v.PROCESS_NOUNS:
        return is_object
    if not topic.is_program or predicate.verb in v.RUN_VERBS or parse.is_counted:
        return False
    if is_object or predicate.role in ("", "tick", "hold"):
        return not parse.says("ran", "executed")
    has_object = at(parse.after, 0).role in ("det", "word", "all", "number") and not parse.has("be", "was")
    return predicate.role in ("saved", "past") and not has_object


def _is_another_step(parse: Parse, job: Job) -> bool:
    """To download the images is not to scan them, though both steps have the same items."""
    predicate = parse.predicate
    if predicate.role not in ("past", "verb") or not job.names_its_work or job.affinity(predicate.word):
        return False
    if parse.says("input", "inputs", "preparation") and parse.says("as", "in"):
        return not parse.has("output")
    if parse.has("output") or parse.says("for", "from"):
        return False
    is_apart = predicate.is_bare or parse.says("beforehand", "earlier")
    return predicate.verb in v.PREPARING_VERBS or (is_apart and predicate.verb in v.PARTICULAR_VERBS)


def _holds_work(parse: Parse, job: Job) -> bool:
    """Whether "has", "is in" or "is ready" tells of work that exists, and not of what the job was given."""
    predicate, before, after = parse.predicate, parse.before, parse.after
    if parse.has("output"):
        names_units = any(v.is_plural(word) and job.affinity(word) for word in parse.words)
        return (
            parse.is_counted
            or bool(parse.quantity.refers)
            or names_units
            or _names_results(parse)
            or parse.says("ready")
        )
    if any(token.word in v.STORE_NOUNS for token in after) or (parse.topic.head in v.STORE_NOUNS and parse.is_counted):
        return True
    if parse.has("file"):
        return False
    if predicate.word in STATES:
        return at(after, 0).word != "to" or _names_results(parse)
    if not parse.is_counted:
        return bool(parse.quantity.refers) and parse.says("already")
    if _names_results(parse) or _takes_for_granted(parse, job) or parse.says("now"):
        return True
    if any(token.word in WAITING_PLACES for token in after) or at(before, 0).word == "there":
        return False
    if predicate.word in ("exists", "exist") or all(token.role in ("speaker", "adverb") for token in before):
        is_product = predicate.role == "hold" and not before and any(job.affinity(token.word) for token in after)
        return is_product or parse.says("for", "from", "of", "already") or bool(parse.quantity.refers)
    # "All 12 are in the warehouse", "every image has a caption"
    is_product = any(job.affinity(token.word) or v.stem(token.word) in v.WORK_VERBS for token in after)
    return any(token.role in QUANTITIES for token in before) and (is_product or not parse.has("have", "hold"))


def _names_results(parse: Parse) -> bool:
    return any((word in v.RESULT_NOUNS and word != "output") or word in v.METRICS for word in parse.words)


def _takes_for_granted(parse: Parse, job: Job) -> bool:
    """As in "12 translated files"."""
    return any(
        token.role in g.CLAIMING or token.word == "valid" or (token.role == "past" and job.affinity(token.word))
        for token in (*parse.before, *parse.after)
    )
