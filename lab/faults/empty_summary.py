"""The model answers the request for a summary with nothing."""

from msgspec.structs import replace

from lab.faults.fault import Saboteur
from lab.mock.http import HttpResponse
from lab.mock.wire import Dialect
from lab.record.conversation import Reply, Request


class EmptySummary(Saboteur):
    def respond(self, dialect: Dialect, request: Request, summary: Reply, serial: int) -> HttpResponse:
        return dialect.write_reply(replace(summary, text=""), request, serial)


PLUGIN = EmptySummary()
