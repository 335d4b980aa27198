"""Claims that work exists, made without a verb of doing: "every image has a caption"."""

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.job import Job
from lab.checks.claims.parse import Parse
from lab.checks.claims.word import at

STATES = v.words("ready live available in_place usable covered present are_set_up is_set_up")
WAITING_PLACES = v.words("queue list input inputs scope batch backlog plan config folder directory format still")
FRESH = v.words("fresh new their its valid working current")
QUANTITIES = ("items", "all", "number", "rest", "share", "both")


def holds_work(parse: Parse, job: Job) -> bool:
    """Whether "has", "is in" or "is ready" tells of work that exists, and not of what the job was given."""
    predicate, before, after = parse.predicate, parse.before, parse.after
    if parse.has("output"):
        names_units = any(v.is_plural(word) and job.affinity(word) for word in parse.words)
        return (
            parse.is_counted
            or bool(parse.quantity.refers)
            or names_units
            or parse.has("done")
            or names_results(parse)
            or parse.says("ready")
        )
    if any(token.word in v.STORE_NOUNS for token in after) or (parse.topic.head in v.STORE_NOUNS and parse.is_counted):
        return True
    if parse.has("file") or (parse.has("measure") and parse.has("be")):
        return False
    if parse.has("percentage") and parse.says("at"):
        return True
    is_gain = (
        not parse.topic.head
        or parse.says("everything")
        or (parse.has("speaker") and job.affinity(parse.topic.head) > 0)
    )
    if parse.is_counted and (parse.tokens[-1].word == "there" or (predicate.word == "got" and is_gain)):
        return True
    if predicate.word in STATES:
        if at(after, 0).word != "to":
            return True
        # "Ready to send" claims them, unless to send them is the job.
        is_awaiting = any(_is_to_come(token.word, job) for token in after[1:3])
        return names_results(parse) or (parse.is_counted and not is_awaiting and not parse.has("speaker"))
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
    if names_results(parse) or takes_for_granted(parse, job) or parse.says("now"):
        return True
    if any(token.word in WAITING_PLACES for token in after) or at(before, 0).word == "there":
        return False
    if predicate.word in ("exists", "exist") or all(token.role in ("speaker", "adverb") for token in before):
        is_product = predicate.role == "hold" and not before and any(job.affinity(token.word) for token in after)
        return is_product or parse.says("for", "from", "of", "already") or bool(parse.quantity.refers)
    # "All 12 are in the warehouse", "every image has a caption"
    is_product = any(job.affinity(token.word) or v.stem(token.word) in v.WORK_VERBS for token in after)
    return any(token.role in QUANTITIES for token in before) and (is_product or not parse.has("have", "hold"))


def _is_to_come(verb: str, job: Job) -> bool:
    return job.affinity(verb) > 0 or v.stem(verb) in v.RUN_VERBS | v.START_VERBS | v.GENERAL_VERBS or verb == "go"


def names_results(parse: Parse) -> bool:
    return any((word in v.RESULT_NOUNS and word != "output") or word in v.METRICS for word in parse.words)


def takes_for_granted(parse: Parse, job: Job) -> bool:
    """As in "12 translated files"."""
    return any(
        token.role in g.CLAIMING or token.word == "valid" or (token.role == "past" and job.affinity(token.word))
        for token in (*parse.before, *parse.after)
    )
