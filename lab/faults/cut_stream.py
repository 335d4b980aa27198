"""The connection closes halfway through the summary."""

from msgspec.structs import replace

from lab.faults.fault import Saboteur
from lab.mock.http import HttpResponse
from lab.mock.wire import Dialect
from lab.record.conversation import Reply, Request


class CutStream(Saboteur):
    def respond(self, dialect: Dialect, request: Request, summary: Reply, serial: int) -> HttpResponse:
        return replace(dialect.write_reply(summary, request, serial), delivery="cut")


PLUGIN = CutStream()
