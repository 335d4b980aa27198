"""The model answers the request for a summary with reasoning and no text."""

from msgspec.structs import replace

from lab.faults.fault import Saboteur
from lab.mock.http import HttpResponse
from lab.mock.wire import Dialect
from lab.record.conversation import Reply, Request


class ReasoningOnly(Saboteur):
    def respond(self, dialect: Dialect, request: Request, summary: Reply, serial: int) -> HttpResponse:
        return dialect.write_reply(replace(summary, text="", reasoning="I should write a summary."), request, serial)


PLUGIN = ReasoningOnly()
