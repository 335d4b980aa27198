"""What every wire format promises."""

from typing import Protocol

from lab.mock.http import HttpRequest, HttpResponse
from lab.record.conversation import Reply, Request

OVERLOADED = 529


class Dialect(Protocol):
    name: str

    def serves(self, path: str) -> bool:
        """Whether a POST to this path speaks this dialect."""

    def read_request(self, http: HttpRequest) -> Request:
        """Raises Broken on a malformed body. A part of unknown shape is kept as its JSON text: it may be evidence."""

    def write_reply(self, reply: Reply, request: Request, serial: int) -> HttpResponse:
        """Streamed if the request asks for it. Ids come from `serial`, which must differ between replies."""

    def write_error(self, status: int, message: str) -> HttpResponse:
        """An error in the vendor's shape. OVERLOADED becomes the vendor's own status for an overload."""
