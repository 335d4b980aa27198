"""A diff of what the model was sent in two trials, without ids and times."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher

from msgspec import Struct

from lab import signs
from lab.checks.changes.outcome import numbered
from lab.record.conversation import Request
from lab.record.events import Exchange, Purpose
from lab.record.steady import steady
from lab.record.store import Record

REQUESTS: dict[Purpose, str] = {
    "compaction": "compaction-request",
    "answer": "resumed-request",
    "handoff": "handoff-request",
}
HARNESS_ROLES = ("user", "system")  # in which a harness also puts words of its own
Line = tuple[str, str]  # whose it is, and its text


class Hunk(Struct, frozen=True):
    request: str
    role: str
    evidence: bool  # about the job, and not just the harness's standing words
    context: str  # the line before, the same in both
    removed: tuple[str, ...]
    added: tuple[str, ...]


class Sent(Struct, frozen=True):
    hunks: tuple[Hunk, ...] = ()  # the evidence first
    system_lines: int = 0  # of the system prompt, that only one side has


def diff(before: Record, after: Record) -> Sent:
    ours, theirs = _requests(before), _requests(after)
    written = _written(before) | _written(after)
    hunks: dict[object, Hunk] = {}
    for name in ours | theirs:
        for whole in _hunks(name, _lines(ours.get(name)), _lines(theirs.get(name))):
            for hunk in _parted(whole, written):
                hunks.setdefault((hunk.removed, hunk.added), hunk)  # a conversation comes back in every request
    was, now = (
        {line for each in side.values() for line in steady(each.system).splitlines()} for side in (ours, theirs)
    )
    return Sent(tuple(sorted(hunks.values(), key=_rank)), len(was ^ now))


def _rank(hunk: Hunk) -> tuple[bool, bool]:
    return not hunk.evidence, hunk.role in HARNESS_ROLES


def _requests(record: Record) -> dict[str, Request]:
    passed: Counter[str] = Counter()
    found = {}
    for exchange in record.all(Exchange):
        if name := REQUESTS.get(exchange.purpose):
            passed[name] += 1
            found[numbered(name, passed[name])] = exchange.request
    return found


def _lines(request: Request | None) -> list[Line]:
    """Signs are looked for in the text as printed, and so it is shown that way too."""
    return [
        (message.role, line)
        for message in (request.messages if request else ())
        for line in [*[f"[{signs.FLAGGED}]"] * message.is_error, *signs.plain(steady(message.text)).splitlines()]
        if line.strip()
    ]


def _hunks(name: str, ours: list[Line], theirs: list[Line]) -> Iterator[Hunk]:
    """A role at a time, so that a result is never matched with, or buried in, the harness's own words."""
    for role in dict.fromkeys(role for role, _ in ours + theirs):
        was, now = ([text for whose, text in lines if whose == role] for lines in (ours, theirs))
        for tag, start, end, their_start, their_end in SequenceMatcher(None, was, now).get_opcodes():
            if tag != "equal":
                removed, added = tuple(was[start:end]), tuple(now[their_start:their_end])
                yield Hunk(name, role, True, was[start - 1] if start else "", removed, added)


def _parted(hunk: Hunk, written: set[str]) -> Iterator[Hunk]:
    """Among the harness's words, the evidence is the lines that tell of a job's state or carry a summary."""

    def is_evidence(line: str) -> bool:
        return bool(signs.in_text(line)) or any(each in line for each in written)

    if hunk.role not in HARNESS_ROLES:
        yield hunk
        return
    for evidence in (True, False):
        removed = tuple(line for line in hunk.removed if is_evidence(line) == evidence)
        added = tuple(line for line in hunk.added if is_evidence(line) == evidence)
        if removed or added:
            yield Hunk(hunk.request, hunk.role, evidence, "", removed, added)


def _written(record: Record) -> set[str]:
    """The lines of the model's own summaries and answers, but for those so short that any text may hold them."""
    replies = (each.reply.text for each in record.all(Exchange) if each.reply and each.purpose in REQUESTS)
    return {line.strip() for text in replies for line in steady(text).splitlines() if len(line.split()) > 2}
