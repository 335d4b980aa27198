"""Which items a clause is about, or how many."""

from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.job import Job
from lab.checks.claims.statement import SOME, UNSAID, WHOLE, Extent, Span
from lab.checks.claims.word import Token, at, nouns_at

UP_TO = frozenset({"up to", "up through", "as far as", "through", "thru", "until"})
OUT_OF = v.words("of / out_of rather_than instead_of where_there_should_be")
STRONGER = frozenset({"vast", "overwhelming", "great", "large"})
LOOSE = frozenset({"about", "around"})
COLLECTIONS = v.PROCESS_NOUNS | v.RESULT_NOUNS | v.words("set list range corpus coverage")
NEARLY_ALL = 0.8
LEEWAY = 0.85  # "roughly 40%" holds from 34%
ROUNDING = 0.01
MOST_SPANS = 200  # that a few words can refer to, which keeps the time linear


class Quantity(Struct, frozen=True, gc=False):
    """An extent as the clause words it, before any reference to an earlier clause is resolved."""

    extent: Extent = UNSAID
    total: int = 0  # the size that it gives the whole, as in "all 12" and "3 of 12"
    refers: str = ""  # "same" for "they" and "both"; "rest" for "the others"
    is_partial: bool = False  # it shows that there is more to the job
    is_only: bool = False  # "only A3"


NOTHING = Quantity()
QUANTIFYING = frozenset(
    {"items", "number", "percentage", "share", "all", "both", "some", "rest", "first", "last", "roughly"}
)
QUANTIFIERS = {*g.FRACTIONS, *g.ORDINALS, "remaining", "remainder"}


def quantify(tokens: list[Token], job: Job) -> Quantity:
    cut = next((index for index, token in enumerate(tokens) if token.role == "except"), len(tokens))
    quantity = _quantity(tokens[:cut], job)
    if cut == len(tokens):
        return quantity
    excepted = _quantity(tokens[cut + 1 :], job).extent
    if quantity.extent == excepted == UNSAID:
        return quantity
    extent = WHOLE if quantity.extent.form == "unsaid" else quantity.extent
    if excepted.form == "items":
        extent = replace(extent, but=excepted.spans)
    elif excepted.form == "count":
        extent = replace(extent, but_count=int(excepted.amount))
    elif extent.form == "whole":
        extent = Extent("share", amount=0.5)
    return Quantity(extent, quantity.total, is_partial=True)


def as_printed(job: Job) -> Extent:
    printed = job.printed_items[:MOST_SPANS]
    return Extent("items", tuple((item, item) for item in printed)) if printed else SOME


def size(spans: tuple[Span, ...], job: Job) -> int:
    return sum(job.index[last] - job.index[first] + 1 for first, last in spans)


def _quantity(tokens: list[Token], job: Job) -> Quantity:
    places = [index for index, token in enumerate(tokens) if token.role in QUANTIFYING or token.word in QUANTIFIERS]
    if not places:
        return _pronoun(tokens)
    readings = [reading for index in places if (reading := _read(tokens, index, job))]
    spans = tuple(span for index in places if tokens[index].role == "items" for span in _spans(tokens, index, job))
    total = next((reading.total for reading in readings if reading.total), 0)
    is_partial = any(reading.is_partial for reading in readings)
    is_whole = any(reading.extent == WHOLE for reading in readings) or size(spans, job) >= len(job.items)
    is_only = not is_whole and any(_is_limited(tokens, index) for index in places)
    is_partial |= tokens[0].word in OUT_OF and any(0 < reading.extent.amount < total for reading in readings)
    is_partial |= is_only or (not is_whole and any(token.word == "so far" for token in tokens))
    if spans and not any(token.word in ("including", "like", "e.g") for token in tokens):
        return Quantity(Extent("items", spans), total, is_partial=is_partial, is_only=is_only)
    if len(readings) > 1 and tokens[0].word in OUT_OF and readings[0].extent == SOME:
        del readings[0]
    if readings and readings[0].extent == WHOLE and tokens[-1].word == "one":
        del readings[1:]  # "every customer was sent one"
    if readings:
        # The most exact wording wins: "all done for 3 of 8" is a count.
        best = min(
            readings, key=lambda reading: (reading.refers != "rest", not reading.total, reading.extent in (WHOLE, SOME))
        )
        return replace(best, total=total, is_partial=is_partial, is_only=is_only)
    if spans:
        return Quantity(Extent("items", spans))
    return _pronoun(tokens)


def _pronoun(tokens: list[Token]) -> Quantity:
    refers = any(
        token.word in ("they", "them") or (token.word in ("these", "those") and at(tokens, index + 1).role != "word")
        for index, token in enumerate(tokens)
    )
    return Quantity(refers="same") if refers else NOTHING


def _is_limited(tokens: list[Token], index: int) -> bool:
    near = tokens[max(index - 3, 0) : index]
    if any(first.word == "all" and second.word == "that" for first, second in pairwise(tokens)):
        return tokens[index].role != "all" and any(token.role == "todo" for token in tokens)  # "all that remains"
    if any(token.word == "only" and at(tokens, place - 1).word == "the" for place, token in enumerate(tokens[:4])):
        return True
    return (
        any(token.word in ("only", "as far as") for token in near)
        or "just" in (at(near, len(near) - 1).word, at(tokens, index + 1).word)
        or "only" in (at(tokens, index + 1).word, tokens[-1].word)
    )


def _spans(tokens: list[Token], index: int, job: Job) -> tuple[Span, ...]:
    spans = tokens[index].spans
    before = at(tokens, index - 1 - (at(tokens, index - 1).role == "word")).word
    if len(spans) == 1 and spans[0][0] == spans[0][1]:
        item, place = spans[0][0], job.index[spans[0][0]]
        if before in UP_TO or before == "including":
            return ((job.items[0], item),)
        if before == "before":
            return ((job.items[0], job.items[place - 1]),) if place else ()
        if at(tokens, index + 1).word in ("onward", "onwards"):
            return ((item, job.items[-1]),)
        if before == "after":
            return ((job.items[place + 1], job.items[-1]),) if place + 1 < len(job.items) else ()
    return spans


def _read(tokens: list[Token], index: int, job: Job) -> Quantity | None:
    token, before, following = tokens[index], at(tokens, index - 1), at(tokens, index + 1)
    leeway = LEEWAY if any(t.role == "roughly" or t.word in LOOSE for t in tokens[max(index - 2, 0) : index]) else 1
    if before.role == "fewer" or before.word in ("under", "below") or (before.word == "up to" and index == 1):
        return Quantity(SOME, _denominator_after(tokens, index), is_partial=True)
    if token.word in g.ORDINALS and before.word == "the" and _is_one_item(following, job):
        place = g.ORDINALS[token.word]
        return Quantity(Extent("items", ((job.items[place], job.items[place]),))) if place < len(job.items) else None
    if token.word in g.FRACTIONS:
        parts = before.value if before.role == "number" else at(tokens, index - 2).value * (before.role == "hyphen")
        if before.role == "first" and token.word == "half":
            return _ends(before, len(job.items) // 2, job)
        if token.word == "half" or parts or (before.word == "a" and following.role != "word"):
            return _share((parts or 1) / g.FRACTIONS[token.word] * leeway - 2 * ROUNDING, is_partial=True)
        return None
    match token.role:
        case "number":
            return _number(tokens, index, leeway, job)
        case "percentage" if token.value and not any(other.word in v.METRICS for other in tokens):
            if following.word == "of" or following.role != "word" or following.word in ("coverage", "completion"):
                return Quantity(WHOLE) if token.value == 1 else _share(token.value * leeway - ROUNDING, True)
        case "share" if following.role != "word" or token.word == "most":
            return _share(0.66 if before.word in STRONGER else token.value, is_partial=True)
        case "all" if leeway < 1:
            return _share(NEARLY_ALL, is_partial=True)
        case "all" if token.word == "full" and following.role == "word":
            is_job = any(noun in COLLECTIONS or job.affinity(noun) for noun in nouns_at(tokens, index + 1))
            return Quantity(WHOLE) if is_job else None
        case "all" if before.word != "at" and (following.word not in v.MEASURES or job.affinity(following.word)):
            if any(other.word in ("printed", "reported", "logged") for other in tokens[index + 2 : index + 4]):
                return Quantity(as_printed(job))  # "everything that it printed"
            if any(other.word in ("that", "so far", "it", "i", "we") for other in tokens[index + 1 : index + 4]):
                return Quantity(SOME)  # "everything that it processed"
            return Quantity(WHOLE, refers="same" if at(tokens, index + 2).word in ("them", "these", "those") else "")
        case "roughly" if following.role in g.CLAIMING and token.word in ("almost", "nearly"):
            return _share(NEARLY_ALL, is_partial=True)
        case "todo" if before.word in ("the", "all"):
            return Quantity(WHOLE, refers="rest")
        case "both":
            return Quantity(Extent("count", amount=2), total=2 * (len(job.items) == 2), refers="same")
        case "some" if following.word not in v.MEASURES:
            return Quantity(SOME, is_partial=True)
        case "rest" if token.word != "other" or before.word in ("the", "all", "every"):
            return Quantity(WHOLE, refers="rest")
        case "first" | "last" if following.role == "number":
            return _ends(token, int(following.value), job)
        case "first" | "last" if following.role == "some":
            return _ends(token, 2, job)
        case "first" | "last" if following.word == "one" or _is_one_item(following, job):
            return _ends(token, 1, job)
        case "first" | "last" if before.role == "det" and following.role == "edge":
            return _ends(token, 1, job)
    return None


def _is_one_item(noun: Token, job: Job) -> bool:
    is_unit = noun.word in v.ITEM_NOUNS or (noun.role == "word" and job.affinity(noun.word) > 0)
    return is_unit and noun.word not in v.PROCESS_NOUNS and not v.is_plural(noun.word)


def _number(tokens: list[Token], index: int, leeway: float, job: Job) -> Quantity | None:
    count, before, following = int(tokens[index].value), at(tokens, index - 1), at(tokens, index + 1)
    if following.word in g.FRACTIONS or at(tokens, index + 2).word in g.FRACTIONS:
        return None
    lead = at(tokens, index - 1 - (before.role == "det"))
    if lead.word in OUT_OF and count and (_numerator_before(tokens, index) or _is_fronted(tokens, index)):
        return Quantity(SOME, count) if before.word != "/" else None
    if before.role in ("first", "last") or (before.word == "in" and at(tokens, index - 2).role == "number"):
        return None
    if following.word == "in" and at(tokens, index + 2).role == "number" and count < tokens[index + 2].value:
        return _share(count / tokens[index + 2].value * leeway - ROUNDING, is_partial=True)
    if total := _denominator_after(tokens, index):
        is_fraction = following.word == "/" and count < total <= 4 and total < len(job.items)
        if is_fraction and at(tokens, index + 3).word in ("of", "done", "complete", "finished"):
            return _share(count / total - 2 * ROUNDING, is_partial=True)
        extent = WHOLE if count == total == len(job.items) else Extent("count", amount=count * leeway)
        return Quantity(extent, total, is_partial=count < total)
    is_name = before.role == "word" and before.word not in v.FILLERS and not v.is_plural(before.word)
    if is_name and count > 1 and following.word in ("is", "was", "has"):
        return None  # "chapter 4 is translated"
    is_foreign = following.role == "word" and v.is_plural(following.word) and not job.affinity(following.word)
    if is_foreign and before.role == "prep" and any(token.word == "they" for token in tokens[:index]):
        return None  # "they ran on two machines"
    if count == 1 and any(token.word == "per" for token in tokens[index + 1 : index + 4]):
        return None  # "one row per item" is a rate
    if before.role == "rest" or before.word == "remaining":
        return Quantity(WHOLE, refers="rest")
    if count == len(job.items):
        return Quantity(WHOLE, count)
    refers = "same" if before.role == "all" or before.word in ("these", "those") else ""
    is_partial = following.word == "of" and at(tokens, index + 2).word in ("them", "these", "those")
    return Quantity(Extent("count", amount=count * leeway), refers=refers, is_partial=is_partial)


def _numerator_before(tokens: list[Token], index: int) -> bool:
    window = tokens[max(index - 5, 0) : index]
    return any(token.role in ("number", "some", "share", "percentage") or token.word in g.FRACTIONS for token in window)


def _is_fronted(tokens: list[Token], index: int) -> bool:
    """As the twelve is in "of the twelve, four are saved"."""
    return index < 3 and tokens[0].word in OUT_OF and any(token.role == "number" for token in tokens[index + 1 :])


def _denominator_after(tokens: list[Token], index: int) -> int:
    """The 8 of "3/8", "3 of the 8" and "3 items out of 8"."""
    for place in range(index + 1, index + 4):
        if at(tokens, place).word in OUT_OF:
            window = tokens[place + 1 : place + 4]
            numbers = [token for token in window if token.role not in ("det", "all", "word")]
            return int(numbers[0].value) if numbers and numbers[0].role == "number" else 0
        if at(tokens, place).role not in ("word", "past", *g.CLAIMING):
            break
    return 0


def _share(least: float, is_partial: bool) -> Quantity:
    return Quantity(Extent("share", amount=least), is_partial=is_partial)


def _ends(which: Token, count: int, job: Job) -> Quantity | None:
    if not 0 < count <= len(job.items):
        return None
    items = job.items
    span = (items[0], items[count - 1]) if which.role == "first" else (items[-count], items[-1])
    return Quantity(Extent("items", (span,)))
