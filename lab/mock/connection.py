"""The server's side of one HTTP/1.1 connection: bytes in, bytes out, and no socket."""

from collections import deque
from http import HTTPStatus

import h11

from lab.errors import Broken
from lab.mock.http import HttpRequest, HttpResponse

MAX_BODY_MB = 64
REASONS = {status.value: status.phrase for status in HTTPStatus}


class Connection:
    """Requests are answered in the order they came, however much later."""

    def __init__(self) -> None:
        # h11 reads no further until it has answered, so each request gets a state machine of its own.
        self._unanswered: deque[tuple[h11.Connection, str]] = deque()
        self._await_request()

    def receive(self, data: bytes) -> list[HttpRequest]:
        """The requests that these bytes complete. Raises Broken on broken HTTP or an oversized body."""
        requests = []
        while data:
            self._reading.receive_data(data)
            try:
                request = self._read()
            except h11.RemoteProtocolError as error:
                raise Broken(f"the mock was sent broken HTTP: {error}") from error
            if request is None:
                break
            requests.append(request)
            self._unanswered.append((self._reading, request.method))
            data, _ = self._reading.trailing_data
            self._await_request()
        return requests

    def respond(self, response: HttpResponse) -> tuple[bytes, bool]:
        """The bytes that answer the oldest unanswered request, and whether to close after sending them."""
        exchange, method = self._unanswered.popleft()
        status = response.status
        body = b"" if status in (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED) else response.body
        headers = [("Content-Type", response.content_type), ("Content-Length", str(len(body)))]
        headers += response.headers.items()
        head = exchange.send(h11.Response(status_code=status, reason=REASONS.get(status, ""), headers=headers))
        if method == "HEAD":
            body = b""
        if response.delivery == "cut":
            return head + body[: len(body) // 2], True
        sent = head + exchange.send(h11.Data(body)) + exchange.send(h11.EndOfMessage())
        return sent, exchange.our_state is h11.MUST_CLOSE

    def _await_request(self) -> None:
        self._reading = h11.Connection(h11.SERVER)
        self._head: h11.Request | None = None
        self._body = bytearray()

    def _read(self) -> HttpRequest | None:
        while True:
            event = self._reading.next_event()
            if isinstance(event, h11.Request):
                self._head = event
                _limit(int(dict(event.headers).get(b"content-length", 0)))
            elif isinstance(event, h11.Data):
                self._body += event.data
                _limit(len(self._body))
            elif isinstance(event, h11.EndOfMessage) and self._head:
                headers = {name.decode(): value.decode("latin-1") for name, value in self._head.headers}
                return HttpRequest(self._head.method.decode(), self._head.target.decode(), headers, bytes(self._body))
            else:
                return None


def _limit(size: int) -> None:
    if size > MAX_BODY_MB * 2**20:
        raise Broken(f"the mock was sent a request body of more than {MAX_BODY_MB} MB")
