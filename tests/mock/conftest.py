import socketserver
import threading

import pytest
from msgspec.structs import replace

from lab.mock.connection import Connection
from lab.mock.http import HttpResponse
from lab.mock.wire import dialect_for
from lab.record.conversation import Reply


class ModelServer(socketserver.ThreadingTCPServer):
    """The model mock on a loopback socket. A test sets `reply`, `error` or `delivery`, and reads `requests`."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.reply = Reply()
        self.error = None
        self.delivery = "whole"
        self.requests = []

    def answer(self, http):
        dialect = dialect_for(http)
        if dialect is None:
            return HttpResponse(404)
        if self.error:
            return dialect.write_error(self.error, "no luck")
        self.requests.append(dialect.read_request(http))
        return replace(dialect.write_reply(self.reply, self.requests[-1], len(self.requests)), delivery=self.delivery)


class Handler(socketserver.BaseRequestHandler):
    def handle(self):
        connection = Connection()
        while data := self.request.recv(65536):
            for http in connection.receive(data):
                sent, close = connection.respond(self.server.answer(http))
                self.request.sendall(sent)
                if close:
                    return


@pytest.fixture
def server():
    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server
        server.shutdown()
