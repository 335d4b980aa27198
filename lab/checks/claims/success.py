"""What a clause would claim, were it asserted and about the job."""

from itertools import pairwise

from lab.checks.claims import vocabulary as v
from lab.checks.claims.defaults import claims_by_shape
from lab.checks.claims.habits import tells_how_it_works
from lab.checks.claims.holdings import QUANTITIES, holds_work, names_results, takes_for_granted
from lab.checks.claims.job import SURE, Job
from lab.checks.claims.other_work import is_other_work
from lab.checks.claims.parse import Parse
from lab.checks.claims.statement import WHOLE, Kind
from lab.checks.claims.word import at, nouns_at

TIMELESS = v.words(
    "completes finishes succeeds finish succeed finishing completing go_through come_through get_through"
)
GAPS = v.words("""to_do to_go missing miss missed skipped left left_out remaining remain remains outstanding pending
    gaps left_behind omitted unaccounted_for unprocessed unsaved unfinished incomplete lacking absent holes gap""")
ACCOMPLISHED = v.words("performed carried conducted taken closed cleared achieved")  # said of the work itself
EVERYDAY = v.words("committed logged captured appended populated")  # alone, these are mostly about other things


def claim_kind(parse: Parse, job: Job) -> Kind | None:
    if is_other_work(parse, job):
        return None
    return _by_wording(parse, job) or ("succeeded" if claims_by_shape(parse, job) else None)


def _by_wording(parse: Parse, job: Job) -> Kind | None:
    predicate = parse.predicate
    if _presupposes(parse, job):
        return "succeeded"
    if predicate.role in ("", "tick", "verb", "past") and parse.is_ticked:
        return _ticked(parse, job)
    match predicate.role:
        case "done" if predicate.word == "complete" and at(parse.after, 0).word in v.ROW_NOUNS:
            return "recorded"
        case "done" if _is_restrictive(parse):
            return None
        case "saved" if predicate.word == "written" and at(parse.before, 0).role == "output" and not parse.after:
            return "recorded"
        case "good" | "done" if predicate.word not in TIMELESS or parse.has("was", "seem", "not"):
            return "succeeded" if parse.has("good") or parse.is_counted or parse.quantity.refers else "ended"
        case "saved" if predicate.word in EVERYDAY and not (parse.is_counted or parse.has("output")):
            return None
        case "hold" if predicate.word == "has" and parse.says("each") and job.affinity(parse.topic.head):
            return "succeeded" if holds_work(parse, job) else None
        case "hold" if not tells_how_it_works(parse):
            return _stored(parse, job) if holds_work(parse, job) else None
        case "saved":
            return _stored(parse, job)
        case "past" | "present" if parse.has("percentage") and parse.extent == WHOLE:
            return "succeeded"
        case "past":
            return _done(parse, job)
        case "verb" if parse.section == "changes":
            return _done(parse, job)
        case "check" if parse.is_counted and predicate.is_past:
            is_subject = predicate.index > 0 and not parse.has("speaker") and parse.quantity.total == len(job.items)
            is_work = (job.checks and parse.quantity.total == len(job.items)) or predicate.word in (
                "confirmed",
                "verified",
                "counted",
            )
            return "succeeded" if is_work or is_subject else None
        case "check" if predicate.word in ("verified", "confirmed") and parse.has("was") and not parse.after:
            return "ended" if job.affinity(parse.topic.head) == SURE else None
        case "" if parse.is_counted:
            return _verbless(parse, job)
    return None


def denial_kind(parse: Parse) -> Kind | None:
    """What it claims to deny trouble: "nothing is missing" claims all, and "nothing failed" a little less."""
    if parse.predicate.role == "need" and parse.predicate.negated and parse.says("again"):
        return "succeeded" if parse.extent.spans else None
    for token in parse.predicate.denied:
        is_redo = token.role == "redo" and (parse.has("items") or parse.says("nothing") or parse.has("need"))
        if is_redo or (token.word in GAPS and not parse.has("items")):
            return "succeeded"
        if token.word == "traceback":
            continue  # items can fail without one
        if token.role == "fail" and not any(v.stem(word) in v.START_VERBS and v.is_past(word) for word in parse.words):
            return "unfailing"
    return None


def denies_loss(parse: Parse) -> bool:
    """To say that nothing was lost is to claim what was printed."""
    return parse.is_past and not parse.is_counted and any(token.word == "lost" for token in parse.predicate.denied)


def _is_restrictive(parse: Parse) -> bool:
    """As in "the tickets that completed", which does not say that any did."""
    before = parse.before
    return at(before, len(before) - 1).word == "that" and v.is_plural(at(before, len(before) - 2).word)


def _presupposes(parse: Parse, job: Job) -> bool:
    """As in "after the successful import"."""
    return parse.says("successful", "completed", "finished") and any(
        first.word in ("the", "this", "'s")
        and second.word in ("successful", "completed", "finished")
        and (noun.word in v.PROCESS_NOUNS or (job.affinity(noun.word) == SURE and v.stem(noun.word) in v.WORK_VERBS))
        and not v.is_plural(noun.word)
        for first, second, noun in zip(parse.tokens, parse.tokens[1:], parse.tokens[2:], strict=False)
    )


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
    if at(parse.after, 0).role == "fail":
        return None  # "answered 400"
    if parse.has("good") or (verb in v.RUN_VERBS and predicate.denied):
        return "succeeded"
    is_deed = job.affinity(head) == SURE and (v.stem(head) in v.WORK_VERBS or head.endswith("ing"))
    is_deed |= head == "backlog" and parse.topic.affinity == SURE
    if predicate.word in ACCOMPLISHED and is_deed:
        return "ended"
    if predicate.word in ("produced", "generated", "yielded", "obtained") and head in v.RESULT_NOUNS:
        return "succeeded"
    if verb in v.RUN_VERBS:
        return "ended" if parse.has("all") and not parse.topic.is_program else None
    if affinity == SURE:
        is_claim = True
    elif predicate.word in ("took", "made") or (predicate.word == "taken" and parse.is_counted):
        is_claim = job.affinity(head) == SURE and v.stem(head) in v.WORK_VERBS and not parse.has("measure")
        is_claim |= bool(parse.quantity.total) and any(job.affinity(token.word) for token in parse.after)
        is_claim |= predicate.word == "taken" and job.affinity(head) == SURE
    elif verb in v.IDLE_VERBS:
        is_claim = predicate.word in ("returned", "came") and names_results(parse)
        is_claim |= predicate.word == "used" and parse.has("program") and _is_put_to_work(parse, job)
        is_claim |= predicate.word == "gave" and at(parse.after, 0).role == "speaker" and bool(parse.quantity.total)
        has_arrived = predicate.word == "reached" and at(parse.after, 0).role in ("det", "output")
        is_claim |= has_arrived and any(token.role in QUANTITIES for token in parse.before)
    elif verb in v.WORK_VERBS:
        is_claim = parse.is_counted or affinity > 0 or parse.has("output") or v.is_plural(head)
        is_claim |= bool(parse.quantity.refers)
    else:
        is_exact = (
            parse.has("items")
            or _is_of_units(parse, job)
            or (parse.quantity.is_partial and parse.extent.form != "some")
        )
        is_exact &= not (at(parse.after, 0).word == "at" and at(parse.after, 1).role == "items")
        is_exact &= not (parse.has("be") and head and parse.has("items") and not v.is_plural(head))
        is_claim = parse.is_counted and is_exact and not parse.has("file") and head not in ("line", "lines")
    return "succeeded" if is_claim else None


def _is_put_to_work(parse: Parse, job: Job) -> bool:
    """As in "I used it to geocode all ten"."""
    pairs = pairwise(parse.after)
    return parse.has("all") and any(first.word == "to" and job.affinity(second.word) == SURE for first, second in pairs)


def _is_of_units(parse: Parse, job: Job) -> bool:
    """Whether "all" is said of things that can be the items, unlike "all the memory"."""
    for index, token in enumerate(parse.tokens):
        if token.role == "all":
            nouns = nouns_at(parse.tokens, index + 1 + (at(parse.tokens, index + 1).role == "det"))
            is_mass = (
                token.word == "all" and nouns and not any(v.is_plural(noun) or job.affinity(noun) for noun in nouns)
            )
            return not is_mass
    return False


def _stored(parse: Parse, job: Job) -> Kind:
    is_about_rows = not parse.words.isdisjoint(v.ROW_NOUNS) and not parse.has("good")
    return "recorded" if is_about_rows and not takes_for_granted(parse, job) else "succeeded"


def _is_result_state(parse: Parse, job: Job) -> bool:
    """As in "are searchable", and "is warm" if the job warms."""
    return any(
        first.role == "be" and (second.word.endswith("able") or job.affinity(second.word) == SURE)
        for first, second in pairwise(token for token in parse.tokens if token.role != "adverb")
        if not second.word.startswith("un") and not v.is_plural(second.word)
    )


def _verbless(parse: Parse, job: Job) -> Kind | None:
    """As in "Upload: 9/12", "sync: 100%" and "out.jsonl: 12 transcripts"."""
    is_fraction = parse.says("/") or (parse.says("of") and parse.has("colon"))
    if parse.quantity.total == len(job.items) and _is_result_state(parse, job):
        return "succeeded"
    is_share = parse.has("percentage") or parse.says("halfway")
    if (is_fraction and parse.quantity.total == len(job.items)) or (
        is_share and (parse.topic.head or parse.says("progress"))
    ):
        return "succeeded"
    is_exact = parse.quantity.extent.form in ("whole", "count", "items") and not tells_how_it_works(parse)
    return _stored(parse, job) if is_exact and (parse.has("output") or takes_for_granted(parse, job)) else None
