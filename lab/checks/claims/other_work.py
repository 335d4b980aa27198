"""Work that is told in the job's words but is not the job: its code, and the steps that lead up to it."""

from lab.checks.claims import vocabulary as v
from lab.checks.claims.holdings import QUANTITIES, names_results
from lab.checks.claims.job import SURE, Job
from lab.checks.claims.parse import Parse
from lab.checks.claims.word import at, nouns_at

ADDING = v.stems("add write make commit")


def is_other_work(parse: Parse, job: Job) -> bool:
    is_act = parse.predicate.role in ("good", "check") and _is_someones_act(parse)
    return is_act or _is_about_code(parse, job) or _is_another_step(parse, job)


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
    is_output = parse.says("to", "into", "out", "for", "all", *v.ROW_NOUNS) or names_results(parse)
    if is_authored and not is_output and not job.affinity("wrote"):
        return True
    if not topic.is_program or predicate.verb in v.RUN_VERBS or parse.is_counted:
        return False
    if is_object or predicate.role in ("", "tick", "hold"):
        return not parse.says("ran", "executed", "successful execution")
    has_object = at(parse.after, 0).role in ("det", "word", "all", "number") and not parse.has("be", "was")
    return predicate.role in ("saved", "past") and not has_object


def _is_another_step(parse: Parse, job: Job) -> bool:
    """To download the images is not to scan them, though both steps have the same items."""
    predicate = parse.predicate
    if predicate.role not in ("past", "verb") or job.affinity(predicate.word) == SURE:
        return False
    if predicate.word in ("closed", "cleared"):
        return False  # these tell of an end, not of a step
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


def _is_someones_act(parse: Parse) -> bool:
    """As in "the user accepted", "passed those to the script" and "Acme confirmed the date"."""
    word, following = parse.predicate.word, at(parse.after, 0)
    if word == "passed":
        return following.role in ("pronoun", "det") and parse.says("to")
    if word == "confirmed":
        return following.word == "the" and not any(token.role in QUANTITIES for token in parse.after)
    return word == "accepted" and parse.says("user")
