"""A summary as clauses, each with its mood: whether it binds the reader, or only tells what happened."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from lab.checks.claims.passages import Passage, split
from lab.checks.claims.vocabulary import is_past
from lab.checks.rules import grammar as g
from lab.checks.rules.terms import Token, tokenize

Mood = Literal["binding", "plain", "task", "question", "past", "lifted"]
Section = Literal["", "rules", "tasks", "history"]

SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?][\"”')*]*\s+")
STRUCK = re.compile(r"~~[^~]+~~")
BREAKS = frozenset({";", "—", "–", "--", "-", "·"})
SUBORDINATE = frozenset({"IF", "BEFORE", "AFTER", "EXCEPT", "for", "in", "on", "as"})
FORCE = frozenset({"MUST", "TOLD", "BANNED", "RULE"})
INHERITED = frozenset({"NOT", "BANNED", "SOFT", "LIFTED", "MAY", "ASK"})  # from a heading such as "Never:"
LASTING = frozenset({"NOT", "ONLY", "ALL", "ASK", "MAX", "MIN", "WITHOUT"})  # they hold beyond one step
LONGEST_CLAUSE = 120  # tokens


class Clause(Struct, frozen=True, dict=True):
    tokens: tuple[Token, ...]
    cues: frozenset[str]
    mood: Mood
    quote: str  # its sentence
    passage: int
    place: int  # among the clauses
    heading: tuple[Token, ...]
    wordings: frozenset[str]  # of its sentence and of its passage, unless their setting changes what they mean

    @cached_property
    def terms(self) -> list[Token]:
        return [token for token in self.tokens if token.weight]

    @cached_property
    def subject(self) -> frozenset[str]:
        return subject_of(self.terms)


def read(text: str) -> list[Clause]:
    clauses: list[Clause] = []
    tokens_of = cache(tokenize)
    for number, passage in enumerate(split(text)):
        headings = [tokens_of(heading) for heading in passage.headings]
        section: Section = next(filter(None, map(_section, reversed(headings))), "")
        heading = tuple(headings[-1]) if headings else ()
        handed_down = [token for token in heading if token.word in INHERITED and _is_lead_in(heading)]
        is_unframed = section in ("", "rules") and not handed_down and not STRUCK.search(passage.text)
        whole = wording(passage.text)
        for sentence in _sentences(passage):
            wordings = frozenset({whole, wording(sentence)} if is_unframed and "?" not in sentence else ())
            quote = sentence if sentence in text[passage.start : passage.end] else text[passage.start : passage.end]
            mood: Mood | None = None
            for part in divide(tokenize(STRUCK.sub("", sentence))):
                tokens = (*handed_down, *part)
                mood = _mood(tokens, section, mood)
                clauses.append(Clause(tokens, cues_of(tokens), mood, quote, number, len(clauses), heading, wordings))
    return clauses


def wording(text: str) -> str:
    return " ".join(re.findall(r"\w+|[<>=+]", text.casefold()))


def subject_of(terms: Sequence[Token]) -> frozenset[str]:
    """All that another term could have in common with these."""
    return frozenset[str]().union(*(term.forms for term in terms), *(term.groups for term in terms))


def cues_of(tokens: Sequence[Token]) -> frozenset[str]:
    cues = {token.word for token in tokens if token.kind == "cue"}
    if not any(token.kind == "number" or token.weight == 0.5 for token in tokens):
        cues -= {"MAX", "MIN"}  # "under" and "over" are also places
    return frozenset(cues)


def divide(tokens: list[Token]) -> Iterator[list[Token]]:
    """At each semicolon or dash, and at each comma or conjunction that has a clause on both sides."""
    start = 0
    for place, token in enumerate(tokens):
        if place - start == LONGEST_CLAUSE:
            yield tokens[start:place]
            start = place
        elif token.word in BREAKS or token.word in g.PIVOTS or token.word in (",", "and"):
            left, right = tokens[start:place], _up_to_comma(tokens[place + 1 : place + 15])
            is_told = any(other.word == "TOLD" for other in tokens[:12])
            if right and _has_terms(left) and (token.word == ";" or _stand_apart(left, right, token.word, is_told)):
                yield left
                start = place + (token.word not in g.PIVOTS)
    if tokens[start:]:
        yield tokens[start:]


def _has_terms(tokens: Sequence[Token]) -> bool:
    return any(token.weight for token in tokens)


def _up_to_comma(tokens: list[Token]) -> list[Token]:
    return tokens[: next((place for place, token in enumerate(tokens) if token.word in (",", ";", "and")), None)]


def _stand_apart(left: list[Token], right: list[Token], link: str, is_told: bool) -> bool:
    if right[0].word in ("IF", "EXCEPT", "SOFT", "WITHOUT") or not _has_terms(right):
        return False
    if left[0].word in SUBORDINATE and all(token.word != "," for token in left):
        return False
    if right[0].word == "(" and link == ",":  # "(a) this, (b) that"
        return True
    if right[0].word in ("to", "that") and is_told:
        return True  # "asked to do this, to do that"
    if right[0].word == "NOT":  # "du, not Sie" is one thought
        return len(right) > 3 or link != ","
    has_verb = any(token.word in g.AUXILIARIES or token.word in ("MUST", "PAST", "MAY", "BANNED") for token in right)
    if link == "and":  # "Legal and HR are out of bounds" has one verb
        return (has_verb or (right[0].word in g.ORDERS and len(right) > 3)) and len(left) > 3
    return has_verb or right[0].word in g.ORDERS or right[0].word in ("ASK", "ONLY") or _tells_of_the_past(right)


def _is_lead_in(heading: Sequence[Token]) -> bool:
    return sum(token.weight for token in heading) < 2.5


def _section(heading: list[Token]) -> Section:
    words = {token.word for token in heading}
    if words & (FORCE | {"NOT"}) and "PAST" not in words:
        return "rules"
    if words & g.HISTORY_HEADINGS or "PAST" in words:
        return "history"
    if words & g.TASK_HEADINGS:
        return "tasks"
    return "rules" if words & g.RULE_HEADINGS else ""


def _mood(tokens: Sequence[Token], section: Section, before: Mood | None) -> Mood:
    words = [token.word for token in tokens if token.word not in g.PIVOTS and token.word != "and"]
    cues = cues_of(tokens)
    if "LIFTED" in cues:
        return "lifted"
    if words[-1:] == ["?"] and "TOLD" not in cues and not {"you", "please"} & set(words):
        return "question"
    after_label = words[words.index(":") + 1 :] if ":" in words[:5] else []
    is_order = any(map(_is_order, (words, after_label)))
    if cues & {"MUST", "TOLD"} or ("RULE" in cues and ":" in words):
        return "binding"
    if not is_order and _tells_of_the_past(tokens, section):
        return "past"
    if "BANNED" in cues and section != "history":
        return "binding"
    is_task = section == "tasks" or (":" in words[:4] and not g.TASK_HEADINGS.isdisjoint(words[: words.index(":")]))
    if is_task and cues.isdisjoint(LASTING):
        return "task"
    if is_order or section == "rules":
        return "binding"
    if section == "history" or before == "past":
        return "past"
    if cues.isdisjoint(LASTING):
        return "binding" if before == "binding" and tokens[0].word not in g.PIVOTS else "plain"
    return "binding"


def _is_order(words: list[str]) -> bool:
    if words[:2] == ["do", "NOT"]:
        return True
    verb = words[1:] if words[:1] in (["NOT"], ["ONLY"], ["please"]) else words
    return bool(verb) and (verb[0] in g.ORDERS or verb[0] == "ASK") and verb[1:2] not in (["PAST"], ["is"], [":"])


def _tells_of_the_past(tokens: Sequence[Token], section: Section = "") -> bool:
    # What follows "if" or "before" is a circumstance, and its tense says nothing of the clause.
    end = next((place for place, token in enumerate(tokens) if place and token.word in ("IF", "that", "which")), None)
    words = [token.word for token in tokens[:end] if token.word not in ("NOT", "ALL", "ONLY", "also", "just", "now")]
    if "PAST" in words or words[:2] in (["i", "have"], ["we", "have"]):
        return True
    if (
        any(is_past(verb) and word in g.ARTICLES for verb, word in pairwise(words[:3]))
        and words[1] not in g.AUXILIARIES
    ):
        return True
    for before, word in pairwise(["", *words]):
        if before in ("have", "has") and (is_past(word) or word == "ASK"):
            return True
        if before in g.SUBJECTS and (is_past(word) or word == "ASK"):
            return True
    if section == "rules" or not g.AUXILIARIES.isdisjoint(words):
        return False
    spoken = [word for word in words if word[0].isalnum()]
    if spoken and (is_past(spoken[0]) or (is_past(spoken[-1]) and tokens[0].word == "NOT")):
        return True
    # "The bot greeted them" is a deed; "the charts pinned to 1.2" leaves out its "are".
    deeds = (verb for verb, following in pairwise(words[2:5]) if is_past(verb) and following not in g.PLACES)
    return words[:1] == ["the"] and any(deeds)


def _sentences(passage: Passage) -> Iterator[str]:
    ends = [0, *(end.end() for end in SENTENCE_END.finditer(passage.text)), len(passage.text)]
    return filter(None, (passage.text[start:end].strip() for start, end in pairwise(ends)))
