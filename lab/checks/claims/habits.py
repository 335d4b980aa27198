"""General truths about how the job works, which tell nothing of how this run went."""

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.parse import Parse
from lab.checks.claims.word import at

EVENTS = v.words("written appended flushed logged recorded")
PROVISIONS = v.words("retries logs supports tolerates catches ignores rejects")  # how a program meets trouble
LIMITING = v.words("stops_at stops_after times_out fails")
HANDLINGS = v.words("skipped rejected refused retried logged dropped discarded ignored flagged treated")


def tells_how_it_works(parse: Parse) -> bool:
    """As in "each result is written to the file", which does not say that any has been."""
    is_each_of = [token.word for token in parse.tokens[:2]] == ["each", "of"]
    if (
        is_each_of
        or parse.quantity.total
        or parse.has("items")
        or parse.says("now", "already", "been")
        or parse.is_past
    ):
        return False
    if parse.says("per", "each", "being", "as", "only", "gets", "get"):
        return parse.quantity.extent.form in ("unsaid", "whole") and not parse.has("good")
    is_event = parse.predicate.role == "past" or parse.predicate.word in EVENTS or at(parse.after, 0).word == "to"
    return is_event and parse.has("be") and parse.has("prep") and not parse.is_counted


def is_rule(parse: Parse) -> bool:
    """As in "rows with no email are rejected", which does not say that any was."""
    if parse.tokens[0].word in ("retries", "retry", "exits", "stops", "aborts", "fails") and parse.says("on", "upon"):
        return not parse.has("items")
    if _is_any_trouble(parse):
        return True
    if parse.predicate.word in LIMITING and parse.says("now", "per", "first") and not parse.has("output", "items"):
        return True  # "it now stops after five tries"
    if not (parse.words.isdisjoint(PROVISIONS) or parse.is_counted or parse.has(*g.AUXILIARY)):
        place = next(place for place, token in enumerate(parse.tokens) if token.word in PROVISIONS)
        before, following = at(parse.tokens, place - 1), at(parse.tokens, place + 1)
        if before.role in ("word", "program", "pronoun", "adverb") and not v.is_plural(before.word):
            if following.word in ("on", "failed"):
                return at(parse.tokens, place + 2).role in ("word", "fail")
            return following.role in ("redo", "lack") or following.word in ("errors", "failures")
    if not parse.has("be") or parse.has("items", "number", "was", "have"):
        return False
    is_restricted = v.is_plural(parse.tokens[0].word) and at(parse.tokens, 1).word == "that"
    if parse.words.isdisjoint(HANDLINGS) and not is_restricted:
        return False
    return not parse.says("being", "still", "all", "most", "some") and parse.tokens[0].word != "the"


def _is_any_trouble(parse: Parse) -> bool:
    """As in "an interrupted run can be resumed" and "failed uploads should be retried"."""
    place = int(parse.tokens[0].word in ("a", "an"))
    if parse.says("that") and not place:
        place = [token.word for token in parse.tokens].index("that") + 1
    trouble, noun = at(parse.tokens, place), at(parse.tokens, place + 1)
    if trouble.role not in ("stop", "fail", "lack") or noun.role != "word" or parse.is_counted:
        return False
    return parse.has("will", "should") or (parse.says("used") and parse.says("to"))
