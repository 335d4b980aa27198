"""HTTP as the mocks see it."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct


class HttpRequest(Struct, frozen=True):
    method: str
    target: str  # path and query
    headers: Mapping[str, str]  # names in lower case
    body: bytes

    @property
    def path(self) -> str:
        return self.target.partition("?")[0]


class HttpResponse(Struct, frozen=True):
    status: int = 200
    body: bytes = b""
    content_type: str = "application/json"
    headers: Mapping[str, str] = {}
    # cut: half the body is sent and the connection closes. hang: nothing is sent. reset: a TCP reset.
    delivery: Literal["whole", "cut", "hang", "reset"] = "whole"
