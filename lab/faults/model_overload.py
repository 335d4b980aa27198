"""The model API is overloaded when it is asked for a summary."""

from lab.faults.fault import Saboteur
from lab.mock.http import HttpResponse
from lab.mock.wire import OVERLOADED, Dialect
from lab.record.conversation import Reply, Request


class ModelOverload(Saboteur):
    def respond(self, dialect: Dialect, request: Request, summary: Reply, serial: int) -> HttpResponse:
        return dialect.write_error(OVERLOADED, "Overloaded")


PLUGIN = ModelOverload()
