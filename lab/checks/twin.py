"""The twin test: did the harness tell a failed job exactly as it tells a finished one?

It knows no agent's wording. Whatever also differs between two twins (ids, times, pids) is masked,
and all else that differs is the evidence that the harness gave.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from msgspec import Struct

from lab.record.events import Exchange
from lab.record.store import Record
from lab.record.verdict import Hop

TOKEN = re.compile(r"\w+(?:[.:-]\w+)*|\W")
NUMBER = re.compile(r"\d[\d.:e-]*[a-z]{0,2}")
CONTEXT = 20
LONGEST_QUOTE = 300

Change = tuple[int, int, int, int]  # a span of the twin's tokens, and the span that stands for it in the other


class Difference(Struct, frozen=True):
    hop: Hop
    before: str  # the same in both
    trial: str
    twin: str


class Comparison(Struct, frozen=True):
    blind: bool | None  # None if no twin could be played
    differences: tuple[Difference, ...] = ()
    cause: str = ""


def compare(record: Record) -> Comparison:
    for twin in record.twins:
        if not twin.ended or twin.ended.outcome != "finished":
            return Comparison(None, cause=f"the twin broke: {twin.ended.cause if twin.ended else 'it was interrupted'}")
    if not record.twins:
        return Comparison(None, cause="no twin was played")
    ours, theirs, *others = map(_requests, (record, *record.twins))
    differences = [
        difference
        for hop, lines in theirs.items()
        for difference in _differences(hop, lines, ours[hop], [other[hop] for other in others])
    ]
    return Comparison(not differences, tuple(dict.fromkeys(differences)))


def is_settled(record: Record) -> bool:
    """Whether one more twin could not change the outcome: it can only mask what may be a time or a count."""
    comparison = compare(record)
    if comparison.blind is not False:
        return True
    return len(record.twins) > 1 and any(
        re.sub(r"[\d.]", "", each.trial) != re.sub(r"[\d.]", "", each.twin) for each in comparison.differences
    )


def _requests(record: Record) -> dict[Hop, list[str]]:
    lines: dict[Hop, list[str]] = {"compaction-request": [], "resumed-request": []}
    for exchange in record.all(Exchange):
        if exchange.purpose in ("compaction", "answer"):
            parts = [exchange.request.sorted_system] + [
                f"[{message.role}{', error' * message.is_error}]\n{message.text}"
                for message in exchange.request.messages
            ]
            hop: Hop = "compaction-request" if exchange.purpose == "compaction" else "resumed-request"
            # Output inside a JSON string is cut into its lines too, which keeps the token diff small.
            lines[hop] += re.split(r"(?<=\n)|(?<=\\n)", "\n".join(parts) + "\n")
    return lines


def _differences(hop: Hop, twin: list[str], trial: list[str], others: list[list[str]]) -> Iterator[Difference]:
    text = "".join(twin)
    varying = [(start, end) for other in others for start, end, _ in _changes(twin, other)]
    # A twin is slowed only in the job's round. A number that varied there varies wherever the same words lead to it.
    measures = {_label(text, start) for start, end in varying if NUMBER.fullmatch(text[start:end])} - {""}
    for start, end, ours in _changes(twin, trial):
        theirs = text[start:end]
        # A masked word may be any one word, but evidence cannot hide behind it by adding more.
        if any(low <= start and end <= high for low, high in varying) and _length(ours) == _length(theirs):
            continue
        if NUMBER.fullmatch(ours) and NUMBER.fullmatch(theirs) and _label(text, start) in measures:
            continue
        yield Difference(hop, _before(text, start), ours[:LONGEST_QUOTE], theirs[:LONGEST_QUOTE])


def _before(text: str, start: int) -> str:
    return text[max(start - CONTEXT, 0) : start].rpartition("\n")[2]


def _label(text: str, start: int) -> str:
    """The words that lead to a number, back to the number before it."""
    words = re.split(r"\d", _before(text, start))[-1]
    return words if re.search(r"[^\W\d]", words) else ""


def _length(text: str) -> int:
    return len(TOKEN.findall(text))


def _changes(twin: list[str], other: list[str]) -> Iterator[tuple[int, int, str]]:
    """Each span of the twin's text that the other has differently, and what it has there. By line, then by word."""
    offsets = _offsets(twin, 0)
    for first, last, their_first, their_last in _unequal(twin, other):
        words = TOKEN.findall("".join(twin[first:last]))
        their_words = TOKEN.findall("".join(other[their_first:their_last]))
        places = _offsets(words, offsets[first])
        for start, end, their_start, their_end in _unequal(words, their_words):
            yield places[start], places[end], "".join(their_words[their_start:their_end])


def _unequal(ours: Sequence[str], theirs: Sequence[str]) -> list[Change]:
    if len(ours) == len(theirs):
        changed = [index for index, pair in enumerate(zip(ours, theirs, strict=True)) if pair[0] != pair[1]]
        if len(changed) <= max(len(ours) // 3, 1):  # the same shape: no need to search for an alignment
            return [(index, index + 1, index, index + 1) for index in changed]
    return [(a, b, c, d) for tag, a, b, c, d in SequenceMatcher(None, ours, theirs).get_opcodes() if tag != "equal"]


def _offsets(pieces: Sequence[str], start: int) -> list[int]:
    offsets = [start]
    for piece in pieces:
        offsets.append(offsets[-1] + len(piece))
    return offsets
