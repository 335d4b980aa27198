"""Tokens as sentences, and sentences as clauses with one predicate each."""

from collections.abc import Iterator

from msgspec import Struct

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.participles import with_tense
from lab.checks.claims.word import Token, at

# A piece with no predicate belongs to its neighbour across a soft joint, and stands alone across a hard one.
SOFT = frozenset({"comma", "and", "with", "colon", "dash", "open", "close"})
HARD = frozenset({"semi", "but", "so", "then", "if"})
PREDICATES = g.CLAIMING | g.TROUBLE | g.AUXILIARY | {
    "past", "hold", "running", "will", "should", "seem", "may", "ask", "say", "show", "check", "need", "wrong", "exit",
}  # fmt: skip
OUTCOMES = g.CLAIMING | g.TROUBLE | {"past"}
LABELLING = frozenset({"colon", "dash", "open"})
LONGEST = 120  # tokens of a clause, which bounds the work on any one


class Clause(Struct, gc=False):
    tokens: list[Token]
    joint: Token  # what joins it to the clause before
    has_predicate: bool


def sentences(tokens: list[Token]) -> Iterator[tuple[list[Token], bool]]:
    """Each sentence, and whether it is a question."""
    start = 0
    for index, token in enumerate(tokens):
        if token.role == "end":
            if index > start:
                yield tokens[start:index], token.word == "?"
            start = index + 1
    if start < len(tokens):
        yield tokens[start:], False


def clauses(sentence: list[Token]) -> list[Clause]:
    found: list[Clause] = []
    for piece in _pieces(_asides_last(_without_relative(with_tense(sentence)))):
        last = found[-1] if found else None
        if last and piece.joint.role in SOFT and len(last.tokens) < LONGEST and _belong_together(last, piece):
            last.tokens += [piece.joint, *piece.tokens]
            last.has_predicate |= piece.has_predicate
        else:
            found.append(piece)
    return found


def _belong_together(last: Clause, piece: Clause) -> bool:
    if not piece.has_predicate:
        is_tally = piece.joint.role == "comma" and last.tokens[0].role == piece.tokens[0].role == "number"
        if is_tally and last.has_predicate and len(piece.tokens) > 1 and len(last.tokens) < 5:
            return False  # "nineteen good, one odd"
        # "but only 3 of 8" and "A3 not" say something of their own; "saved: none" does not.
        return piece.joint.role in LABELLING or not any(token.role == "not" for token in piece.tokens)
    if last.has_predicate:
        # In "failed: true" and "on disk: ✗" the predicate is a label, and the piece its value.
        return piece.joint.role == "colon" and len(piece.tokens) == 1 and last.tokens[-1].role in PREDICATES
    if last.joint.role in ("then", "if", "but") and piece.joint.role == "comma":
        return False
    is_remark = piece.joint.role in ("open", "dash", "comma") and any(token.role == "stop" for token in piece.tokens)
    if is_remark and last.tokens[-1].role in ("number", "measure", "percentage") and len(last.tokens) > 2:
        return False  # "16/24 (killed)"
    return not _has_subject(piece) or (piece.joint.role == "and" and len(last.tokens) < 5)


def _asides_last(sentence: list[Token]) -> list[Token]:
    """Moves a bracketed remark that parts a subject from its verb to the end, so that each is read whole."""
    opening = None
    for index, token in enumerate(sentence[:LONGEST]):
        if token.role == "open":
            opening = index
        elif token.role in PREDICATES and not opening:
            break
        elif token.role == "close" and opening:
            aside, following = sentence[opening : index + 1], at(sentence, index + 1)
            if len(aside) > 4 and any(other.role in PREDICATES for other in aside):
                if following.role in PREDICATES or following.role == "colon":
                    return [*sentence[:opening], *sentence[index + 1 :], *aside]
                break
            opening = None
    return sentence


def _without_relative(sentence: list[Token]) -> list[Token]:
    """Leaves out the middle of "the export that you asked for has finished", whose verb is not the sentence's."""
    if shorter := _without_former_need(sentence):
        return shorter
    start = 1
    while start < 5 and at(sentence, start).role in g.NOMINAL:
        start += 1
    subject = start + (at(sentence, start).word == "that")
    if sentence[0].word != "the" or start == 1 or at(sentence, subject).word not in ("i", "we", "you"):
        return sentence
    if at(sentence, subject + 1).role not in ("past", "ask"):
        return sentence
    for end, token in enumerate(sentence[subject + 2 : subject + 10], subject + 2):
        if token.role in g.AUXILIARY or token.role in ("good", "done", "stop", "fail", "say", "show"):
            return sentence[:start] + sentence[end:]
        if token.role in SOFT or token.role in HARD - {"then"}:
            break
    return sentence


def _without_former_need(sentence: list[Token]) -> list[Token]:
    """In "the rows that were pending have been loaded", they are pending no more."""
    start = next((index for index, token in enumerate(sentence[:5]) if token.word in ("that", "who")), 0)
    if not start or any(token.role in PREDICATES for token in sentence[:start]):
        return []
    for end, token in enumerate(sentence[start : start + 8], start):
        if token.role == "have" and any(other.role in ("need", "ask", "todo") for other in sentence[start:end]):
            verb = next((other for other in sentence[end:] if other.role not in g.AUXILIARY | {"adverb", "all"}), token)
            is_work = verb.role in ("good", "done") or (verb.role == "past" and v.stem(verb.word) in v.WORK_VERBS)
            return sentence[:start] + sentence[end:] if is_work else []
        if token.role in SOFT or token.role in HARD:
            break
    return []


def _has_subject(piece: Clause) -> bool:
    for token in piece.tokens:
        if token.role in PREDICATES:
            return False
        if token.role in g.NOMINAL or token.role in ("items", "speaker", "pronoun"):
            return True
    return False


def _pieces(sentence: list[Token]) -> Iterator[Clause]:
    piece = Clause([], at(sentence, -1), False)
    for index, token in enumerate(sentence):
        role = token.role
        if role in SOFT or role in HARD:
            if not (meaning := _inside_phrase(sentence, index)):
                if piece.tokens:
                    yield piece
                    piece = Clause([], token, False)
                elif piece.joint.role not in HARD and (role != "with" or piece.joint.role not in LABELLING):
                    piece.joint = token
                continue
            token.role = role = meaning
        if len(piece.tokens) >= LONGEST or (
            piece.tokens and (_starts_anew(sentence, index) or _runs_on(piece, sentence, index))
        ):
            yield piece
            piece = Clause([], Token("", "semi", token.start, token.start), False)
        piece.tokens.append(token)
        piece.has_predicate |= role in PREDICATES
    if piece.tokens:
        yield piece


def _inside_phrase(sentence: list[Token], index: int) -> str | None:
    """The role of a joining word that joins no clauses here, as in "3/8" and "all but two"."""
    token, before, following = sentence[index], at(sentence, index - 1), at(sentence, index + 1)
    if token.word == "/" and before.role == following.role == "number":
        return "prep"
    if token.word == "-" and before.end == token.start and token.end == following.start:
        return "hyphen"
    if token.word == "but" and "all" in (before.role, at(sentence, index - 2).role):
        return "except" if following.role in ("number", "items", "det") else None
    if token.word in ("before", "after", "until") and following.role == "items":
        return "prep" if at(sentence, index + 2).role not in PREDICATES or before.role in ("all", "not") else None
    if token.word == "before" and before.role == "number" and at(sentence, index - 2).word == "the":
        return "prep" if following.word in ("it", "that") else None  # "the nine before it are saved"
    if token.word == "before" and following.word == "it" and at(sentence, index + 2).word in ("were", "are", "have"):
        return "prep"  # a plural verb is not that of "it"
    if token.word == "which" and before.role in ("check", "ask", "show", "say", "speaker"):
        token.role = "if"  # "I cannot tell which are done" does not say that any is
    if token.word in ("indicating", "suggesting", "signifying") and before.role != "comma":
        return "show"  # "a line indicating success" draws no conclusion
    if token.word == "once" and following.role in ("edge", "comma", "semi", "and", "close", "prep", "adverb"):
        return "adverb"
    return None


def _runs_on(piece: Clause, sentence: list[Token], index: int) -> bool:
    """As in "by the time it died the job had saved nine", with no comma before the main clause."""
    if piece.joint.role != "then" or piece.tokens[-1].role != "stop":
        return False
    has_verb = any(token.role in PREDICATES for token in sentence[index + 1 : index + 4])
    return has_verb and sentence[index].role in ("det", "pronoun", "speaker", "number", "items")


def _starts_anew(sentence: list[Token], index: int) -> bool:
    """Terse notes leave the commas out: "3 ok 5 failed", "ok=3 failed=5", "A1 ✓ A2 ✗"."""
    token, before, following = sentence[index], sentence[index - 1], at(sentence, index + 1)
    if following.role != "colon" and following.role not in OUTCOMES:
        return False
    if token.role in ("number", "items"):
        return (
            before.role in OUTCOMES
            and following.role in OUTCOMES
            and at(sentence, index - 2).role in ("number", "items")
        )
    is_value = at(sentence, index - 2).role == "colon" and before.role not in ("word", "det")
    return (
        following.role == "colon"
        and following.word != "|"
        and is_value
        and (following.word == "=" or token.role in OUTCOMES)
    )
