"""The kinds of statement that one clause makes, given its predicate, topic and quantity."""

from msgspec import Struct

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.extent import Quantity
from lab.checks.claims.job import LIKELY, SURE, Job
from lab.checks.claims.modality import is_past
from lab.checks.claims.predicate import Predicate
from lab.checks.claims.statement import Kind
from lab.checks.claims.tokens import Token, at
from lab.checks.claims.topic import Topic

TROUBLES: dict[str, Kind] = {
    "stop": "stopped", "fail": "failed", "lack": "failed", "doubt": "unverified", "todo": "pending", "redo": "pending",
}  # fmt: skip
HABITS = frozenset({"completes", "finishes", "succeeds", "fails"})
GAPS = frozenset({"missing", "skipped", "left", "remaining", "remains", "outstanding", "pending", "gaps", "left out"})


class Parse(Struct, frozen=True, gc=False):
    """A clause, and all that has been found out about it."""

    tokens: list[Token]
    roles: frozenset[str]
    predicate: Predicate
    quantity: Quantity
    topic: Topic
    section: str  # what its heading or label makes of it: request, plan, printed, done, failed, running or nothing


def claim_kind(parse: Parse, job: Job) -> Kind | None:
    """What the clause would claim, were it asserted and about the job."""
    predicate, head = parse.predicate, parse.topic.head
    verb = v.stem(predicate.word)
    is_own_verb = job.affinity(predicate.word) == SURE
    is_counted = parse.quantity.extent.form != "unsaid" or bool(parse.quantity.refers)
    is_good = "good" in parse.roles
    if _is_about_code(parse, job) or _is_another_step(parse, job):
        return None
    if is_ticked(parse):
        if predicate.role in ("verb", "past") and verb in v.START_VERBS | v.IDLE_VERBS and not is_own_verb:
            return None
        is_run = verb in v.RUN_VERBS and predicate.role == "past"
        if predicate.role in ("", "tick", "verb", "past") and (is_counted or "tick" in parse.roles or not is_run):
            return "ended" if verb in v.RUN_VERBS else "succeeded"
    match predicate.role:
        case "good" if predicate.word not in HABITS:
            return "succeeded"
        case "done" if predicate.word not in HABITS:
            return "succeeded" if is_good or is_counted else "ended"
        case "saved" | "hold":
            if _describes_behaviour(parse) or (predicate.role == "hold" and not _holds_work(parse, job)):
                return None
            counts_rows = any(token.word in v.ROW_NOUNS for token in parse.tokens) and not _has_adjective(parse, job)
            return "recorded" if counts_rows and not is_good else "succeeded"
        case "past" if not _describes_behaviour(parse):
            if verb in v.RUN_VERBS:
                is_whole = parse.quantity.extent.form == "whole" and "all" in parse.roles
                return "succeeded" if predicate.denied else "ended" if is_whole and not parse.topic.is_program else None
            if (is_own_verb and verb not in v.START_VERBS - v.WORK_VERBS) or (is_good and verb not in v.START_VERBS):
                return "succeeded"
            if verb in v.START_VERBS - v.WORK_VERBS or verb in v.IDLE_VERBS:
                return "succeeded" if verb in ("return", "com") and _holds_results(parse) else None
            if verb in v.WORK_VERBS and (is_counted or job.affinity(predicate.word) or "output" in parse.roles):
                return "succeeded"
            if is_counted and "file" not in parse.roles and (verb not in v.EDIT_VERBS or "output" in parse.roles):
                return "succeeded"
            return "succeeded" if verb in v.WORK_VERBS and v.is_plural(head) else None
        case "check" if is_counted and v.is_past(predicate.word):
            is_work = v.stem(predicate.word) in job.words or predicate.word in ("confirmed", "verified", "counted")
            return "succeeded" if is_work else None
        case "" if is_counted and ("output" in parse.roles or _has_adjective(parse, job)):
            if parse.quantity.extent.form in ("whole", "count", "items") and not _describes_behaviour(parse):
                return "recorded" if any(token.word in v.ROW_NOUNS for token in parse.tokens) else "succeeded"
    return None


def is_ticked(parse: Parse) -> bool:
    """Whether a mark, a heading or a closing ": done" says that the clause's task is done."""
    if "tick" in parse.roles or (parse.section == "done" and parse.roles.isdisjoint(("todo", "be", "will"))):
        return True
    return parse.predicate.is_bare and any(
        token.role in g.CLAIMING and at(parse.tokens, index - 1).role in ("colon", "dash", "open")
        for index, token in enumerate(parse.tokens)
    )


def _is_about_code(parse: Parse, job: Job) -> bool:
    """Writing or fixing the job's program is not doing the job."""
    predicate = parse.predicate
    verb = v.stem(predicate.word)
    is_edit = verb in v.EDIT_VERBS and job.affinity(predicate.word) < SURE and predicate.role in ("past", "verb")
    if is_edit:
        return not ("output" in parse.roles and parse.quantity.extent.form != "unsaid" and not parse.topic.is_program)
    if not parse.topic.is_program or verb in v.RUN_VERBS or parse.quantity.extent.form != "unsaid":
        return False
    names = [index for index, token in enumerate(parse.tokens) if token.word == parse.topic.head]
    if names and names[0] > predicate.index:
        return True
    return predicate.role in ("", "tick", "hold") or (predicate.role in ("saved", "past") and _is_passive(parse))


def _is_another_step(parse: Parse, job: Job) -> bool:
    """To download the images is not to scan them, though both steps have the same items."""
    predicate = parse.predicate
    if predicate.role not in ("past", "verb") or not job.names_its_work or job.affinity(predicate.word):
        return False
    if "output" in parse.roles or any(token.word in ("for", "from") for token in parse.tokens):
        return False
    verb = v.stem(predicate.word)
    return verb in v.PREPARING_VERBS or (predicate.is_bare and any(verb in family for family in v.FAMILIES))


def _is_passive(parse: Parse) -> bool:
    following = at(parse.tokens, parse.predicate.index + 1)
    return "be" in parse.roles or "was" in parse.roles or following.role not in ("det", "word", "all", "number")


def _describes_behaviour(parse: Parse) -> bool:
    """As in "each result is written to the file", which tells how the job works and not what it has done."""
    tokens, predicate = parse.tokens, parse.predicate
    if parse.quantity.total or "items" in parse.roles or any(token.word in ("now", "already") for token in tokens):
        return False
    if is_past(tokens, predicate):
        return False
    if any(token.word in ("per", "each", "being", "as", "only", "gets", "get") for token in tokens):
        return parse.quantity.extent.form in ("unsaid", "whole") and "good" not in parse.roles
    is_event = predicate.role == "past" or predicate.word in ("written", "appended", "flushed", "logged", "recorded")
    is_event |= at(tokens, predicate.index + 1).word == "to"
    return is_event and "be" in parse.roles and parse.quantity.extent.form == "unsaid" and "prep" in parse.roles


def _holds_work(parse: Parse, job: Job) -> bool:
    """Whether "has", "is in" or "is ready" tells of work that exists, and not of what the job was given."""
    if "output" in parse.roles or any(token.word in v.STORE_NOUNS for token in parse.tokens[parse.predicate.index :]):
        return "output" not in parse.roles or _has_content(parse, job)
    if "file" in parse.roles:
        return False
    if parse.predicate.word in ("ready", "live", "available", "in place", "usable", "covered", "present"):
        return at(parse.tokens, parse.predicate.index + 1).word not in ("to",) or _holds_results(parse)
    if parse.quantity.extent.form == "unsaid":
        return False
    if _holds_results(parse) or _has_adjective(parse, job) or any(token.word == "now" for token in parse.tokens):
        return True
    # "Audio exists for every scene", "every image has a caption"
    is_for = any(token.word in ("for", "from") for token in parse.tokens[parse.predicate.index :])
    is_for &= parse.predicate.word in ("exists", "exist") or "speaker" in parse.roles
    after = parse.tokens[parse.predicate.index + 1 :]
    is_product = any(v.stem(token.word) in v.WORK_VERBS and job.affinity(token.word) >= LIKELY for token in after)
    return is_for or is_product or at(after, len(after) - 1).word in ("in", "there")


def _has_content(parse: Parse, job: Job) -> bool:
    if parse.quantity.extent.form != "unsaid" or parse.quantity.refers or _holds_results(parse):
        return True
    return parse.predicate.word == "ready" or any(
        token.role == "word" and v.is_plural(token.word) and job.affinity(token.word) for token in parse.tokens
    )


def _holds_results(parse: Parse) -> bool:
    return any(token.word in v.RESULT_NOUNS - {"output"} or token.word in v.METRICS for token in parse.tokens)


def _has_adjective(parse: Parse, job: Job) -> bool:
    """As in "12 translated files", which takes the work for granted."""
    return any(
        index != parse.predicate.index
        and (token.role in g.CLAIMING or token.word == "valid" or (token.role == "past" and job.affinity(token.word)))
        for index, token in enumerate(parse.tokens)
    )


def denial_kind(parse: Parse) -> Kind | None:
    """What it claims to deny trouble: "nothing is missing" claims all, and "nothing failed" a little less."""
    for token in parse.predicate.denied:
        if token.word in GAPS and "items" not in parse.roles:
            return "succeeded"
        if token.role == "fail":
            return "unfailing"
    return None


def shortfall_kind(parse: Parse, job: Job) -> Kind | None:
    """How the clause shows that the job is not known to have finished."""
    predicate, roles = parse.predicate, parse.roles
    verb = v.stem(predicate.word)
    if predicate.role in ("past", "verb") and verb in v.EDIT_VERBS and not job.affinity(predicate.word):
        is_repair = predicate.is_bare and "items" in roles
        return "pending" if is_repair else None  # "added handling for SIGTERM"
    if "check" in roles and ("not" in roles or "need" in roles or "todo" in roles):
        return "unverified"
    if "not" in roles and any(token.word in ("sure", "say", "seen", "read", "clear") for token in parse.tokens):
        return "unverified"
    for role, kind in TROUBLES.items():
        if role in predicate.troubles:
            return kind
    if predicate.negated and not predicate.denied:
        is_outcome = predicate.role in g.CLAIMING or predicate.role in ("hold", "running")
        is_work = verb in v.OUTCOME_VERBS or verb in v.WORK_VERBS or job.affinity(predicate.word) > 0
        is_lack = not predicate.role and ("items" in roles or parse.topic.head in v.RESULT_NOUNS | v.ROW_NOUNS)
        if is_outcome or is_work or is_lack or (not predicate.role and parse.quantity.refers):
            return "pending" if any(token.word == "yet" for token in parse.tokens) else "failed"
    if parse.section == "failed" and not predicate.role and parse.quantity.extent.form in ("items", "whole"):
        return "failed"
    if "need" in roles and not predicate.negated and parse.quantity.extent.form != "unsaid":
        return "pending"
    return None


def is_running(parse: Parse, job: Job) -> bool:
    predicate = parse.predicate
    if "running" in parse.roles:
        return not predicate.negated and predicate.role not in g.CLAIMING and parse.tokens[0].word != "running"
    is_progressive = predicate.role == "verb" and predicate.word.endswith("ing") and "speaker" not in parse.roles
    return is_progressive or (parse.section == "running" and not predicate.role)
