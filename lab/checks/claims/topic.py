"""Whether a clause is about this job, among all else that a summary tells of."""

from msgspec import Struct

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.extent import Quantity
from lab.checks.claims.job import LIKELY, OTHER, SURE, UNKNOWN, Job
from lab.checks.claims.predicate import Predicate
from lab.checks.claims.word import Token, at, nouns_at

PARTS = v.words("lot total pair set") | g.FRACTIONS.keys()
NOT_NOUNS = frozenset({*g.FRACTIONS, *g.ORDINALS})
ROUGHLY = v.words("than over about around")
FEW = 5  # so small a number of items is often matched by chance


class Topic(Struct, frozen=True, gc=False):
    affinity: int | None  # None if the clause names nothing, and so goes on about what came before
    head: str = ""  # the noun that it is about
    is_program: bool = False  # that noun is the job's code, which can be "done" without having run
    is_elsewhere: bool = False  # it has no subject, and names a place that is not known to be the job's


def find_topic(tokens: list[Token], predicate: Predicate, quantity: Quantity, job: Job) -> Topic:
    phrases = _noun_phrases(tokens, predicate, job)
    # The subject, or else the object; a phrase such as "after lunch" is neither.
    place = next((place for place, (lead, _) in enumerate(phrases) if not lead), None)
    focus = [] if place is None else phrases.pop(place)[1]
    head = focus[-1].word if focus else ""
    focused = _affinity(focus, job) if focus else None
    others = [_affinity(phrase, job) for _, phrase in phrases]
    if place is not None and head in v.JOB_NOUNS and len(focus) == 1 and place < len(phrases):
        is_owned = phrases[place][0] in ("of", "for") and others[place] < LIKELY
        focused = others[place] + 1 if is_owned else focused  # "the results of the survey"
    if focused == UNKNOWN and _is_glossed(tokens, head, job):
        focused = SURE
    if focused == OTHER and _is_each_unit(tokens, focus, job):
        focused = SURE
    if focused in (OTHER, UNKNOWN) and SURE in others:
        lead, ours = phrases[others.index(SURE)]
        if not lead and _is_listed_too(tokens, ours, predicate):
            focus, focused, head = ours, SURE, ours[-1].word
    is_received = predicate.word == "received" and at(tokens, predicate.index + 1).word == "their"
    has_job_as_object = any(not lead and other >= LIKELY for (lead, _), other in zip(phrases, others, strict=True))
    if focused == UNKNOWN and has_job_as_object and (predicate.negated or predicate.role in g.TROUBLE or is_received):
        focused = max(others)  # "the kernel killed the export"
    affinity = _from_quantity(tokens, predicate, quantity, head, focused, job)
    if affinity is None:
        affinity = _from_words(tokens, predicate, quantity, head, focused, others, job)
    return Topic(affinity, head, bool(focus) and _is_program(focus[-1], job), is_elsewhere=bool(others) and not focus)


def _from_quantity(
    tokens: list[Token], predicate: Predicate, quantity: Quantity, head: str, focused: int | None, job: Job
) -> int | None:
    """The job's items, or their number, are its surest sign."""
    fits = quantity.total == len(job.items)
    has_own_verb = job.affinity(predicate.word) > 0
    if focused == OTHER:
        is_for_all = has_own_verb or any(token.role == "all" for token in tokens)
        return SURE if fits and head in v.CODE_NOUNS and is_for_all else OTHER  # "config pushed to all four"
    if any(token.role == "items" for token in tokens):
        return SURE
    if fits and len(job.items) <= 2 * FEW and focused == UNKNOWN and not has_own_verb and _is_compound(tokens, head):
        return UNKNOWN  # "all six dashboard panels"
    if fits:
        return SURE if len(job.items) > FEW or focused != UNKNOWN or has_own_verb else LIKELY
    for index, token in enumerate(tokens):
        if token.role == "all" and (nouns := nouns_at(tokens, index + 1)):
            is_unit = job.affinity(nouns[-1]) and v.stem(nouns[-1]) not in v.WORK_VERBS
            if is_unit:  # "listings from every branch"
                return SURE
    is_other_total = (quantity.total and quantity.is_partial) or (quantity.refers and quantity.extent.amount > 2)
    # Three of some other eight, or all six of something else.
    return UNKNOWN if is_other_total and focused != SURE and (head or quantity.total) else None


def _from_words(
    tokens: list[Token],
    predicate: Predicate,
    quantity: Quantity,
    head: str,
    focused: int | None,
    others: list[int],
    job: Job,
) -> int | None:
    if focused == SURE or (OTHER not in others and any(token.role == "output" for token in tokens)):
        return SURE
    verb = job.affinity(predicate.word) if predicate.role in ("past", "verb") else UNKNOWN
    around = max(others, default=None)
    if focused is None:
        if around == OTHER:
            return OTHER
        return SURE if SURE in (verb, around) else LIKELY if verb and around is None else None
    # Weak signs add up: a verb of the job's, a noun of the job's nearby, a quantity.
    is_counted = quantity.extent.form != "unsaid"
    is_owned = around == SURE and any(job.affinity(token.word) == SURE for token in tokens if token.role in g.NOMINAL)
    signs = focused + verb * (v.is_plural(head) or is_counted or predicate.is_bare or head in v.RESULT_NOUNS)
    signs += focused == LIKELY and verb == SURE and predicate.role == "past"  # "the album is mastered"
    signs += is_owned and (is_counted or head in v.GENERAL_NOUNS or _is_work(head) or predicate.role == "todo")
    signs += is_counted and focused > 0 and job.affinity(head) == SURE
    is_bare_count = tokens[-1].role == "number" and predicate.role in g.TROUBLE  # "the registry rejected three"
    is_several = v.is_plural(head) or any(token.word in ("every", "each", "the lot", "them") for token in tokens)
    if not signs and is_counted and (is_several or is_bare_count) and around != OTHER:
        is_outcome = predicate.role in g.CLAIMING or predicate.role in g.TROUBLE or predicate.role == "hold"
        is_outcome |= predicate.role == "past" and quantity.extent.form == "share"
        is_perfect = predicate.role == "past" and any(token.word == "been" for token in tokens)
        is_outcome |= is_perfect and quantity.extent.form == "whole"
        return LIKELY if is_outcome or predicate.verb in v.WORK_VERBS else UNKNOWN
    return min(signs, SURE)


def _noun_phrases(tokens: list[Token], predicate: Predicate, job: Job) -> list[tuple[str, list[Token]]]:
    """Each run of nouns, with the preposition that leads to it."""
    phrases: list[tuple[str, list[Token]]] = []
    lead = ""
    is_open = False
    for index, token in enumerate(tokens):
        if token.role in g.NOMINAL and index != predicate.index and token.word not in NOT_NOUNS:
            if token.word == "code" and at(tokens, index - 1).word in ("exit", "status", "error", "return"):
                continue
            if token.word == "user" and at(tokens, index + 1).role != "word":
                continue
            is_ours = job.affinity(token.word) == SURE and (token.word in v.MEASURES or _is_work(token.word))
            if (token.word in v.FILLERS or token.word in v.MEASURES) and token.role == "word" and not is_ours:
                continue
            if is_open and token.role == "word" and token.word.isalnum() and not token.word.isalpha():
                continue  # "task b7f3"
            if is_open and _is_present_verb(tokens, index):
                is_open = False
                continue
            if not is_open:
                phrases.append((lead, []))
            phrases[-1][1].append(token)
            is_open = True
            continue
        if token.word == "that" and index < predicate.index and at(tokens, index + 1).role in ("det", "all", "number"):
            phrases, lead = [], ""  # in "it is clear that the job ended", the subject comes after "that"
        is_open = is_open and (token.role == "hyphen" or token.word == "'s")
        if token.role in ("prep", "with"):
            before = at(tokens, index - 1)
            is_partitive = token.word in ("of", "/", "out of") and (
                before.role not in g.NOMINAL or before.word in PARTS
            )
            is_rough = token.word in ROUGHLY and not phrases and at(tokens, index + 2).word == "of"  # "over half of"
            lead = lead if is_partitive or is_rough else token.word
        elif token.role in ("colon", "comma", "dash") or index == predicate.index:
            lead = ""
    return phrases


def _is_present_verb(tokens: list[Token], index: int) -> bool:
    word, following = tokens[index].word, at(tokens, index + 1)
    has_object = following.role in ("det", "number", "measure") and following.word not in ("that", "'s")
    return has_object and v.is_plural(word) and v.stem(word) in v.PLAIN_VERBS


def _affinity(phrase: list[Token], job: Job) -> int:
    head = phrase[-1]
    if head.role in ("program", "output"):
        return SURE
    known = [SURE if noun.role in ("program", "output") else job.affinity(noun.word) for noun in phrase]
    others = [affinity for noun, affinity in zip(phrase, known, strict=True) if noun.word in v.OTHER_WORK]
    if others and min(others) == LIKELY and SURE in known:
        return SURE  # "the algebra suite", if the command has both words
    if others and others[0] < SURE:
        return OTHER
    if others and min(others) < SURE:
        return SURE if head.word in ("checks", "tests") else OTHER  # "smoke checks", if ours is smoke.py
    if head.role == "file":
        return UNKNOWN if head.word[:1].isdigit() else OTHER
    if known[-1] == SURE:
        return SURE if len(phrase) == 1 or max(known[:-1]) or v.is_plural(head.word) else LIKELY
    if head.word in v.CODE_NOUNS:
        return OTHER
    named = [
        SURE if noun.word in ("job", "batch", "script") else known[place] for place, noun in enumerate(phrase[:-1])
    ]
    is_plain = not any(named) and all(noun.word in ("log", "output", "results") for noun in phrase[:-1])
    modifier = None if is_plain else max(named)
    if head.word in v.GENERAL_NOUNS or head.word.removesuffix("s") in v.STORE_NOUNS:
        if modifier is None:
            return SURE if head.word in v.JOB_NOUNS else LIKELY
        if not modifier and job.names_its_work and v.stem(phrase[-2].word) in v.PARTICULAR_VERBS:
            return OTHER  # "the backup job", when ours renews certificates
        return SURE if modifier else LIKELY if head.word in ("job", "run", "batch") else UNKNOWN
    if modifier is None and _is_work(head.word) and (known[-1] or not job.names_its_work):
        return SURE if known[-1] else LIKELY
    is_thing = v.stem(head.word) in v.PARTICULAR_VERBS and not head.word.endswith(("ion", "ing"))
    if modifier and not known[-1] and job.names_its_work and is_thing:
        return UNKNOWN  # "photo captions", when ours uploads photos
    if modifier and _is_work(head.word):
        return SURE
    return LIKELY if known[-1] or (modifier == SURE and v.is_plural(head.word)) else UNKNOWN


def _is_glossed(tokens: list[Token], head: str, job: Job) -> bool:
    """As in "the slow part (the export)"."""
    for index, token in enumerate(tokens):
        if token.role == "open" and at(tokens, index - 1).word == head:
            gloss = at(tokens, index + 1 + (at(tokens, index + 1).role == "det"))
            return gloss.role == "program" or (job.affinity(gloss.word) == SURE and _is_work(gloss.word))
    return False


def _is_each_unit(tokens: list[Token], phrase: list[Token], job: Job) -> bool:
    """As in "each product page", if the items are products: a page is then no piece of code."""
    is_ours = phrase[-1].word in v.CODE_NOUNS and job.affinity(phrase[0].word) == SURE and not _is_work(phrase[0].word)
    return is_ours and at(tokens, tokens.index(phrase[0]) - 1).word in ("every", "each")


def _is_listed_too(tokens: list[Token], phrase: list[Token], predicate: Predicate) -> bool:
    """As the import is in "the tests and the import succeeded" and in "done: the schema, the import"."""
    place = tokens.index(phrase[0])
    link = at(tokens, place - 1 - (at(tokens, place - 1).word == "the"))
    if not _is_work(phrase[-1].word) or predicate.role not in g.CLAIMING:
        return False
    if place < predicate.index:
        return link.word == "and" and tokens[place - 1].word == "the"
    return link.role in ("and", "comma") and not predicate.index and any(token.role == "colon" for token in tokens[:4])


def _is_compound(tokens: list[Token], head: str) -> bool:
    return any(token.word == head and at(tokens, place - 1).word in v.CODE_NOUNS for place, token in enumerate(tokens))


def _is_work(noun: str) -> bool:
    return noun in v.PROCESS_NOUNS or v.stem(noun) in v.WORK_VERBS


def _is_program(noun: Token, job: Job) -> bool:
    is_agent = noun.word.endswith(("er", "or")) and v.stem(noun.word) in v.WORK_VERBS and job.affinity(noun.word) > 0
    return noun.role == "program" or noun.word in v.PROGRAM_NOUNS or is_agent
