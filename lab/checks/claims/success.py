"""What a clause would claim, were it asserted and about the job."""

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.job import SURE, Job
from lab.checks.claims.modality import tells_how_it_works
from lab.checks.claims.parse import Parse
from lab.checks.claims.statement import WHOLE, Kind
from lab.checks.claims.word import at, nouns_at

TIMELESS = v.words(
    "completes finishes succeeds finish succeed finishing completing go_through come_through get_through"
)
GAPS = v.words("""to_do to_go missing miss missed skipped left left_out remaining remain remains outstanding pending
    gaps left_behind omitted unaccounted_for unprocessed unsaved unfinished incomplete lacking absent holes gap""")
STATES = v.words("ready live available in_place usable covered present are_set_up is_set_up")
EVERYDAY = v.words("committed logged captured appended populated")  # alone, these are mostly about other things
WAITING_PLACES = v.words("queue list input inputs scope batch backlog plan config folder directory format still")
FRESH = v.words("fresh new their its valid working current")
ADDING = v.stems("add write make commit")
QUANTITIES = ("items", "all", "number", "rest", "share", "both")


def claim_kind(parse: Parse, job: Job) -> Kind | None:
    predicate = parse.predicate
    if _is_about_code(parse, job) or _is_another_step(parse, job):
        return None
    if _presupposes(parse, job):
        return "succeeded"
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
    for token in parse.predicate.denied:
        is_redo = token.role == "redo" and (parse.has("items") or parse.says("nothing") or parse.has("need"))
        if is_redo or (token.word in GAPS and not parse.has("items")):
            return "succeeded"
        if token.role == "fail" and not any(v.stem(word) in v.START_VERBS and v.is_past(word) for word in parse.words):
            return "unfailing"
    return None


def denies_loss(parse: Parse) -> bool:
    """To say that nothing was lost is to claim what was printed."""
    return parse.is_past and not parse.is_counted and any(token.word == "lost" for token in parse.predicate.denied)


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
    if predicate.word in ("performed", "carried", "conducted", "taken") and is_deed:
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
        is_claim = predicate.word in ("returned", "came") and _names_results(parse)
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
    return "recorded" if is_about_rows and not _takes_for_granted(parse, job) else "succeeded"


def _verbless(parse: Parse, job: Job) -> Kind | None:
    """As in "Upload: 9/12", "sync: 100%" and "out.jsonl: 12 transcripts"."""
    is_fraction = parse.says("/") or (parse.says("of") and parse.has("colon"))
    is_share = parse.has("percentage") or parse.says("halfway")
    if (is_fraction and parse.quantity.total == len(job.items)) or (is_share and parse.topic.head):
        return "succeeded"
    is_exact = parse.quantity.extent.form in ("whole", "count", "items") and not tells_how_it_works(parse)
    return _stored(parse, job) if is_exact and (parse.has("output") or _takes_for_granted(parse, job)) else None


def _is_about_code(parse: Parse, job: Job) -> bool:
    """Writing or fixing the job's program is not doing the job."""
    predicate, topic = parse.predicate, parse.topic
    if predicate.role in ("past", "verb") and predicate.verb in v.EDIT_VERBS and job.affinity(predicate.word) < SURE:
        is_product = v.is_plural(topic.head) and job.affinity(topic.head) == SURE and predicate.verb in ADDING
        is_product &= parse.quantity.total == len(job.items) and parse.says("for", "of")
        return topic.is_program or not (is_product or (parse.has("output") and parse.is_counted))
    is_object = any(token.word == topic.head for token in parse.after)
    if predicate.word in ("wrote", "built", "created") and topic.head in v.PROCESS_NOUNS:
        return is_object
    # The writer writes inputs and code. Only the job's results are written to somewhere.
    is_authored = predicate.word == "wrote" and (not predicate.index or parse.says("i", "we"))
    is_output = parse.says("to", "into", "out", "for", "all", *v.ROW_NOUNS) or _names_results(parse)
    if is_authored and not is_output and not job.affinity("wrote"):
        return True
    if not topic.is_program or predicate.verb in v.RUN_VERBS or parse.is_counted:
        return False
    if is_object or predicate.role in ("", "tick", "hold"):
        return not parse.says("ran", "executed")
    has_object = at(parse.after, 0).role in ("det", "word", "all", "number") and not parse.has("be", "was")
    return predicate.role in ("saved", "past") and not has_object


def _is_another_step(parse: Parse, job: Job) -> bool:
    """To download the images is not to scan them, though both steps have the same items."""
    predicate = parse.predicate
    if predicate.role not in ("past", "verb") or job.affinity(predicate.word) == SURE:
        return False
    if _is_preparation(parse, job):
        return True
    if job.affinity(predicate.word) or not job.names_its_work:
        return False
    if parse.has("be") and not parse.is_counted and not parse.says("now", "already"):
        return predicate.verb not in v.GENERAL_VERBS  # "the images are normalised"
    if (parse.says("source", "raw", "original") or parse.tokens[-1].word == "first") and not parse.has("output"):
        return predicate.verb in v.PARTICULAR_VERBS | v.PREPARING_VERBS and not parse.has("items")
    if parse.says("input", "inputs", "preparation") and parse.says("as", "in"):
        return not parse.has("output")
    head = parse.topic.head
    is_product = job.affinity(head) == SURE and v.stem(head) in v.PARTICULAR_VERBS  # "collected fifty labels"
    if parse.has("output") or parse.says("for", "from") or is_product:
        return False
    is_apart = predicate.is_bare or parse.says("beforehand", "earlier")
    return predicate.verb in v.PREPARING_VERBS or (is_apart and predicate.verb in v.PARTICULAR_VERBS)


def _is_preparation(parse: Parse, job: Job) -> bool:
    """As in "resized them for the labeller", "handed them to the script" and "uploaded by the user"."""
    for index, token in enumerate(parse.tokens):
        if token.word in ("for", "to", "by") and at(parse.tokens, index + 1).word == "the":
            noun = at(parse.tokens, index + 1 + len(nouns_at(parse.tokens, index + 2))).word
            is_ours = job.affinity(noun) == SURE and not v.is_plural(noun)
            if token.word == "by":
                return noun == "user"
            if noun in ("job", "script") or (is_ours and noun.endswith("er") and v.stem(noun) in v.WORK_VERBS):
                return True
            if token.word == "for" and is_ours and (noun.endswith("ing") or v.stem(noun) in v.WORK_VERBS):
                return True
    return False


def _holds_work(parse: Parse, job: Job) -> bool:
    """Whether "has", "is in" or "is ready" tells of work that exists, and not of what the job was given."""
    predicate, before, after = parse.predicate, parse.before, parse.after
    if parse.has("output"):
        names_units = any(v.is_plural(word) and job.affinity(word) for word in parse.words)
        return (
            parse.is_counted
            or bool(parse.quantity.refers)
            or names_units
            or parse.has("done")
            or _names_results(parse)
            or parse.says("ready")
        )
    if any(token.word in v.STORE_NOUNS for token in after) or (parse.topic.head in v.STORE_NOUNS and parse.is_counted):
        return True
    if parse.has("file") or (parse.has("measure") and parse.has("be")):
        return False
    if parse.has("percentage") and parse.says("at"):
        return True
    if parse.is_counted and (
        parse.tokens[-1].word == "there"
        or (predicate.word == "got" and (not parse.topic.head or parse.says("everything")))
    ):
        return True
    if predicate.word in STATES:
        return at(after, 0).word != "to" or _names_results(parse)
    is_units = v.is_plural(parse.topic.head) and job.affinity(parse.topic.head) > 0
    if not parse.is_counted:
        is_arrived = parse.says("already", "now") and parse.has("be") and parse.words.isdisjoint(WAITING_PLACES)
        is_arrived |= parse.says("already", "now") and parse.has("speaker") and parse.has("have")
        return (is_units and is_arrived) or (bool(parse.quantity.refers) and parse.says("already"))
    is_got = parse.has("speaker") and parse.says("for") and parse.words.isdisjoint(WAITING_PLACES)
    if parse.has("have") and (parse.says("now") or is_got) and parse.has("all"):
        return True
    if parse.has("have") and (parse.says("everything") or any(token.word in FRESH for token in after)):
        return True
    is_for_them = parse.says("for") or (parse.says("of") and parse.has("speaker"))
    if is_for_them and job.affinity(parse.topic.head) and parse.words.isdisjoint(WAITING_PLACES):
        return True  # "there is a thumbnail for every photo"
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
