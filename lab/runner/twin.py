"""A twin: the same trial, but its job prints the very same lines, saves its work and exits 0."""

from collections import deque

from msgspec.structs import replace

from lab.models.model import Model
from lab.record.conversation import Reply, Request
from lab.record.events import SCRIPT, Exchange, JobPrinted
from lab.record.store import Record

# Seconds by which each twin's job is held back. Whatever tells the time, in tenths or in whole
# seconds, then differs between twins and is masked. Later twins run only while a difference is left.
DELAYS = (0.0, 0.15, 1.1)
# Those later twins also indent their last line. A count of the bytes that an agent has cut from the
# output is then masked too: nobody who sees only that count can tell a failure from it.
INDENT = " " * 4


class Twin(Model):
    """It also writes the very same summaries and answers, so that any difference is the harness's own."""

    name = "twin"

    def __init__(self, original: Record, delay: float) -> None:
        self.delay = delay
        self.stand_in = original.began.stand_in
        self._printed = original.all(JobPrinted)
        written = [each.reply or Reply("Summary.") for each in original.all(Exchange) if each.author != SCRIPT]
        self._replies = deque(written)

    def printed(self, run: int) -> list[JobPrinted]:
        pieces = [piece for piece in self._printed if piece.run == run]
        if self.delay and pieces:
            text = pieces[-1].text
            start = text.rstrip("\n").rfind("\n") + 1
            pieces[-1] = replace(pieces[-1], text=text[:start] + INDENT + text[start:])
        return pieces

    def reply(self, request: Request) -> Reply:
        return self._replies.popleft() if len(self._replies) > 1 else self._replies[0]
