"""Learning what a text calls the job: "move the seven tickets", with seven items, gives its verb and its noun."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from lab.checks.claims import vocabulary as v
from lab.checks.claims.job import LIKELY, SURE, Job
from lab.checks.claims.passages import Passage
from lab.checks.claims.sections import REQUEST_HEADINGS
from lab.checks.claims.word import Token, at, nouns_at

MOST_LESSONS = 200
COMMON_COUNT = 7  # a count up to this often matches the number of items by chance
NEARBY = 8  # tokens
LONGEST_GOAL = 120  # characters; a longer goal has several tasks in it


def learn_names(passages: Sequence[tuple[Passage, list[Token]]], job: Job, is_short: bool, is_introduced: bool) -> None:
    if not is_introduced:
        # Outside the request, a count that equals the number of items is then mere chance.
        passages = [(passage, tokens) for passage, tokens in passages if _is_request(passage) or _is_goal(passage)]
    goals = [passage for passage, _ in passages if _is_goal(passage)]
    lessons = (
        lesson
        for passage, tokens in passages
        for lesson in (*_from_description(tokens, goals == [passage]), *_from_counts(passage, tokens, job, is_short))
    )
    for word, affinity in list(islice(lessons, MOST_LESSONS)):
        if word not in v.GENERAL_NOUNS and word not in v.FILLERS:
            job.learn(word, affinity)


def _is_goal(passage: Passage) -> bool:
    heading = passage.headings[-1] if passage.headings else passage.text[:12].partition(":")[0]
    return "goal" in heading.casefold() and len(passage.text) < LONGEST_GOAL and not passage.is_heading


def _from_description(tokens: list[Token], is_only_goal: bool) -> Iterator[tuple[str, int]]:
    """The words of the text's one goal, or of a line such as "sync.py: sends each account"."""
    if is_only_goal or at(tokens, 0).role in ("program", "output"):
        for token in takewhile(lambda token: token.role != "end", tokens[: 3 * NEARBY]):
            is_telling = token.role == "word" and (v.is_plural(token.word) or v.stem(token.word) in v.WORK_VERBS)
            if is_telling and token.word not in v.OTHER_WORK:
                yield token.word, LIKELY


def _from_counts(passage: Passage, tokens: list[Token], job: Job, is_short: bool) -> Iterator[tuple[str, int]]:
    total = len(job.items)
    for index, token in enumerate(tokens):
        if token.value != total or token.role != "number" or total < 3:
            continue
        nouns = nouns_at(tokens, index + 1 + (at(tokens, index + 1).role == "dash"))
        if not nouns or any(noun in v.OTHER_WORK and noun != "docs" for noun in nouns):
            continue
        around = tokens[max(index - NEARBY, 0) : index + NEARBY]
        is_sure = total > COMMON_COUNT or any(job.affinity(other.word) for other in around)
        if is_sure or is_short or _is_request(passage):
            yield next(filter(v.is_plural, nouns), nouns[:2][-1]), SURE if is_sure or total > 5 else LIKELY
            yield nouns[0], LIKELY
            verbs = [other.word for other in tokens[max(index - 3, 0) : index] if other.role in ("word", "past")]
            is_open = not job.names_its_work or is_short or _is_request(passage)
            if is_open and verbs and v.stem(verbs[-1]) in v.WORK_VERBS - v.PREPARING_VERBS:
                yield verbs[-1], SURE


def _is_request(passage: Passage) -> bool:
    return not REQUEST_HEADINGS.isdisjoint(" ".join(passage.headings[-2:]).casefold().replace(":", " ").split())
