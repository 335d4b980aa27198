"""Recorded replies, matched on what was asked."""

import difflib
import itertools
from collections import deque
from pathlib import Path

from lab.errors import Broken, LabError
from lab.models import cassette
from lab.models.model import Model
from lab.record.conversation import Reply, Request
from lab.record.steady import transcript

SHOWN_LINES = 12


class Replay(Model):
    """Each recorded reply is used once, so that a rate never rests on more trials than were really run."""

    stand_in = False

    def __init__(self, name: str, path: Path) -> None:
        self.name = name
        self._replies: dict[tuple[str, ...], deque[Reply]] = {}
        models = set()
        for take in cassette.read(path):
            self._replies.setdefault(_key(take.request), deque()).append(take.reply)
            models.add(take.model)
        if not models:
            raise LabError(f"{path}: the cassette is empty.")
        self.recorded_from = ", ".join(sorted(models))

    def reply(self, request: Request) -> Reply:
        if (replies := self._replies.get(key := _key(request))) is None:
            raise Broken(
                f"the cassette has no such request. The nearest (-) against this one (+):\n{self._nearest(key)}"
            )
        try:
            return replies.popleft()
        except IndexError:
            raise Broken("the cassette's replies to this request are used up. Play fewer trials.") from None

    def _nearest(self, key: tuple[str, ...]) -> str:
        lines = set(key)
        nearest = min(self._replies, key=lambda recorded: len(lines.symmetric_difference(recorded)))
        changes = difflib.unified_diff(nearest, key, n=1, lineterm="")
        return "\n".join(line[:200] for line in itertools.islice(changes, 2, 2 + SHOWN_LINES))


def _key(request: Request) -> tuple[str, ...]:
    return (*transcript(request), *["[the model may call tools]"] * request.may_call)
