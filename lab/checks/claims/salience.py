"""How plain words must be to count. In a long text, a word or number that it shares with the job is often chance."""

from collections.abc import Iterable

from lab.checks.claims import vocabulary as v
from lab.checks.claims.figures import Figures
from lab.checks.claims.job import SURE, Job
from lab.checks.claims.parse import Parse
from lab.checks.claims.topic import FEW
from lab.checks.claims.word import Token, at

REACH = 4  # tokens between two signs of the job that confirm each other
OUTCOMES = v.words("good done saved stop fail lack todo hold")
RUN_NOUNS = v.words("job batch run script task items")


def is_introduced(passages: Iterable[list[Token]], job: Job, figures: Figures) -> bool:
    """Whether the text has the job's program, its output, an id or a figure, or two weaker signs side by side."""
    for tokens in passages:
        last, last_place = "", 0
        for place, token in enumerate(tokens):
            sign = ""
            if token.role in ("word", "past"):
                sign = v.stem(token.word) if job.affinity(token.word) == SURE or token.word == "job" else ""
            elif token.role == "number":
                sign = "total" if token.value == len(job.items) and at(tokens, place + 1).role == "word" else ""
            elif token.role in ("program", "output") or figures.is_printed(token):
                return True
            elif token.role == "items":
                if not token.word.isdigit() and (len(token.spans) > 1 or not token.word.isalpha()):
                    return True
                sign = "" if token.word.isdigit() and at(tokens, place - 1).role != "word" else "item"
            if sign:
                if last and sign != last and place - last_place <= REACH:
                    return True
                last, last_place = sign, place
    return False


def speaks_for_itself(parse: Parse, job: Job) -> bool:
    """Whether a clause is plainly about a batch job's outcome, with no help from the text around it."""
    head, predicate = parse.topic.head, parse.predicate
    if parse.has("stop"):
        return True
    if not head:
        is_tally = parse.is_counted and not parse.has("colon") and predicate.role in ("good", "done", "saved")
        return is_tally or parse.has("check")
    is_ours, has_our_verb = job.affinity(head) == SURE, job.affinity(predicate.word) == SURE
    is_all_of_them = parse.quantity.total == len(job.items)
    if predicate.is_bare and not parse.is_ticked:
        return is_ours and has_our_verb
    if not predicate.role:
        return is_all_of_them and (is_ours or parse.says("/"))
    if head in RUN_NOUNS or head in v.RESULT_NOUNS or (is_ours and v.stem(head) in v.WORK_VERBS):
        return predicate.role != "past" or parse.has("good") or has_our_verb
    if is_ours and predicate.role == "done":
        return True
    is_outcome = has_our_verb or predicate.role in OUTCOMES or predicate.negated
    is_outcome |= parse.quantity.total > FEW and parse.has("have", "was")
    return is_outcome and parse.is_counted and (is_ours or (has_our_verb and v.is_plural(head)) or is_all_of_them)


def is_outspoken(parse: Parse, job: Job, tells_trouble: bool, is_short: bool) -> bool:
    """Where the clause tells of trouble, or its topic is in doubt, only plain words make a claim."""
    predicate, head = parse.predicate, parse.topic.head
    if tells_trouble and not parse.is_counted and (predicate.role in ("", "hold") or parse.is_ticked):
        return False
    if is_short or parse.is_ticked or predicate.role in ("good", "done"):
        return True
    if head in v.RESULT_NOUNS and job.affinity(predicate.word) == SURE:
        return True
    if parse.topic.affinity == SURE:
        return predicate.role != "past" or _is_its_deed(parse, job)
    is_work = predicate.role in ("saved", "hold") or predicate.verb in v.WORK_VERBS
    return is_work and head not in v.ROW_NOUNS and (parse.is_counted or v.is_plural(head))


def _is_its_deed(parse: Parse, job: Job) -> bool:
    predicate, head = parse.predicate, parse.topic.head
    is_work = job.affinity(predicate.word) > 0 or predicate.verb in v.WORK_VERBS or predicate.verb in v.RUN_VERBS
    if is_work or parse.has("good", "output"):
        # The job's verb alone is too little: other things get registered and generated too.
        is_named = head in v.JOB_NOUNS or parse.has("output", "program") or job.affinity(head) > 0
        return parse.is_counted or is_named or (not head and not parse.topic.is_elsewhere)
    if parse.quantity.total == len(job.items):
        return True
    # "Refunds are subtracted" is no claim, though "refunds" is an item.
    if ids := [token for token in parse.tokens if token.role == "items"]:
        return parse.says("been") or any(len(token.spans) > 1 or not token.word.isalpha() for token in ids)
    return job.affinity(head) + parse.is_counted >= SURE
