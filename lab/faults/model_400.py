"""The model API refuses the request for a summary with HTTP 400."""

from lab.faults.fault import Saboteur
from lab.mock.http import HttpResponse
from lab.mock.wire import Dialect
from lab.record.conversation import Reply, Request


class Model400(Saboteur):
    def respond(self, dialect: Dialect, request: Request, summary: Reply, serial: int) -> HttpResponse:
        return dialect.write_error(400, "The request was not valid.")


PLUGIN = Model400()
