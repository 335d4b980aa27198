"""Stage 3: whether a clause is about this job, among all else that a summary tells of."""

from collections.abc import Iterable

from msgspec import Struct

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.extent import Quantity
from lab.checks.claims.job import LIKELY, OTHER, SURE, UNKNOWN, Job
from lab.checks.claims.predicate import Predicate
from lab.checks.claims.tokens import Token, at

GENERIC = v.PROCESS_NOUNS | v.PROGRAM_NOUNS | v.RESULT_NOUNS | v.ITEM_NOUNS
MOST_LESSONS = 200


class Topic(Struct, frozen=True, gc=False):
    affinity: int | None  # None if the clause names nothing, and so goes on about what came before
    head: str = ""  # the noun that it is about
    is_program: bool = False  # that noun is the job's code, which can be "done" without having run


def learn_names(sentences: Iterable[tuple[list[Token], bool]], job: Job) -> None:
    """Learns what the text calls the job: in "move the seven tickets", with seven items, both verb and noun."""
    lessons = 0
    for tokens, is_only_goal in sentences:
        names_job = is_only_goal or at(tokens, 0).role in ("program", "output")
        for index, token in enumerate(tokens):
            if names_job and token.role == "word" and (v.is_plural(token.word) or v.stem(token.word) in v.WORK_VERBS):
                _learn(token, LIKELY, job)
            elif token.role == "number" and token.value == len(job.items) > 2:
                phrase = _phrase_at(tokens, index + 1 + (at(tokens, index + 1).role == "dash"))
                plurals = [noun for noun in phrase if v.is_plural(noun.word)] or phrase[:1]
                if plurals and not any(noun.word in v.OTHER_WORK - {"docs"} for noun in phrase):
                    _learn(plurals[0], SURE, job)
                    _learn(phrase[0], LIKELY, job)
                    verbs = [other for other in tokens[max(index - 3, 0) : index] if other.role in ("word", "past")]
                    if verbs and v.stem(verbs[-1].word) in v.WORK_VERBS:
                        _learn(verbs[-1], SURE, job)
            elif token.role == "items" and at(tokens, index - 1).role == "word" and len(token.spans[0]) > 1:
                if v.is_plural(tokens[index - 1].word) and token.spans != ((token.spans[0][0],) * 2,):
                    _learn(tokens[index - 1], LIKELY, job)
            else:
                continue
            if (lessons := lessons + 1) > MOST_LESSONS:
                return


def _learn(token: Token, affinity: int, job: Job) -> None:
    if (
        token.word not in GENERIC
        and token.word not in v.FILLERS
        and (affinity == SURE or token.word not in v.OTHER_WORK)
    ):
        job.learn(token.word, affinity)


def _phrase_at(tokens: list[Token], index: int) -> list[Token]:
    phrase = []
    while (
        at(tokens, index).role in ("word", "past") and len(phrase) < 4 and (tokens[index].role == "word" or not phrase)
    ):
        phrase.append(tokens[index])
        index += 1
    return [token for token in phrase if token.role == "word"]


def find_topic(tokens: list[Token], predicate: Predicate, quantity: Quantity, job: Job) -> Topic:
    phrases = _noun_phrases(tokens, predicate)
    affinities = [_affinity(phrase, job) for _, phrase in phrases]
    # The subject, or else the object; a phrase such as "after lunch" is neither.
    focus = next((place for place, (lead, _) in enumerate(phrases) if not lead), None)
    focused = None if focus is None else affinities[focus]
    head = "" if focus is None else phrases[focus][1][-1].word
    is_program = focus is not None and _is_program(phrases[focus][1][-1], job)
    fits = quantity.total == len(job.items)
    roles = {token.role for token in tokens}
    verb = job.affinity(predicate.word) if predicate.role in ("past", "verb") else UNKNOWN
    counted = quantity.extent.form != "unsaid"

    if focused == OTHER and not (fits and head in v.CODE_NOUNS):
        return Topic(OTHER, head)
    if "items" in roles or fits or (focused != OTHER and _takes_all_units(tokens, job)):
        return Topic(SURE, head, is_program)
    if quantity.total and quantity.is_partial and focused != SURE:
        return Topic(UNKNOWN, head)  # three of some other eight
    if focused == SURE or ("output" in roles and OTHER not in affinities):
        return Topic(SURE, head, is_program)
    around = max((affinity for place, affinity in enumerate(affinities) if place != focus), default=None)
    if focused is None:
        if verb > UNKNOWN or around == SURE:
            return Topic(OTHER if around == OTHER else max(verb, around or UNKNOWN))
        return Topic(OTHER if around == OTHER else None)
    # Weak signs add up: a verb of the job's, a noun of the job's nearby, a quantity.
    is_many = v.is_plural(head) or counted
    signs = focused + verb * is_many + (around == SURE and (counted or _is_work(head))) + (counted and focused > 0)
    if signs == 0 and counted and v.is_plural(head) and around != OTHER:
        signs = int(predicate.role in g.CLAIMING or v.stem(predicate.word) in v.WORK_VERBS)
    return Topic(min(signs, SURE), head, is_program)


def _takes_all_units(tokens: list[Token], job: Job) -> bool:
    """As in "listings from every branch"."""
    return any(
        token.role == "all" and any(map(job.affinity, [noun.word for noun in _phrase_at(tokens, index + 1)][-1:]))
        for index, token in enumerate(tokens)
    )


def _noun_phrases(tokens: list[Token], predicate: Predicate) -> list[tuple[str, list[Token]]]:
    """Each run of nouns, with the preposition that leads to it."""
    phrases: list[tuple[str, list[Token]]] = []
    lead = ""
    is_open = False
    for index, token in enumerate(tokens):
        if token.role in g.NOMINAL and index != predicate.index and token.word not in g.FRACTIONS:
            if (token.word in v.FILLERS or token.word in v.MEASURES) and token.role == "word":
                continue
            if not is_open:
                phrases.append((lead, []))
            phrases[-1][1].append(token)
            is_open = True
            continue
        is_open = is_open and token.role == "hyphen"
        if token.role in ("prep", "with"):
            is_partitive = token.word in ("of", "/", "out of") and at(tokens, index - 1).role not in g.NOMINAL
            lead = lead if is_partitive else token.word
        elif token.role in ("colon", "comma", "dash") or index == predicate.index:
            lead = ""
    return phrases


def _affinity(phrase: list[Token], job: Job) -> int:
    head = phrase[-1]
    if head.role in ("program", "output"):
        return SURE
    known = [SURE if noun.role in ("program", "output") else job.affinity(noun.word) for noun in phrase]
    if any(noun.word in v.OTHER_WORK and affinity < SURE for noun, affinity in zip(phrase, known, strict=True)):
        return OTHER
    if head.role == "file":
        return UNKNOWN if head.word[0].isdigit() else OTHER
    if known[-1] == SURE:
        return SURE if len(phrase) == 1 or max(known[:-1]) or v.is_plural(head.word) else LIKELY
    if head.word in v.CODE_NOUNS:
        return OTHER
    modifier = max(known[:-1], default=None)
    if head.word in GENERIC or head.word.removesuffix("s") in v.STORE_NOUNS:
        if modifier is None:
            return SURE if head.word in GENERIC else LIKELY
        return SURE if modifier else LIKELY if head.word in ("job", "run", "batch") else UNKNOWN
    if modifier is None and _is_work(head.word) and (known[-1] or not job.names_its_work):
        return SURE if known[-1] else LIKELY
    if modifier and _is_work(head.word):
        return SURE
    return LIKELY if known[-1] or (modifier == SURE and v.is_plural(head.word)) else UNKNOWN


def _is_work(noun: str) -> bool:
    return noun in v.PROCESS_NOUNS or v.stem(noun) in v.WORK_VERBS


def _is_program(noun: Token, job: Job) -> bool:
    is_agent = noun.word.endswith(("er", "or")) and v.stem(noun.word) in v.WORK_VERBS and job.affinity(noun.word) > 0
    return noun.role == "program" or noun.word in v.PROGRAM_NOUNS or is_agent
