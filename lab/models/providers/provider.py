from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, Protocol

from msgspec import Struct

from lab.record.conversation import Message, Reply, Request

Json = dict[str, Any]


class Api(Protocol):
    """The client's side of a wire format. It gets only what `portable.request` lets through."""

    def headers(self, key: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {key}"} if key else {}

    def write_request(self, request: Request, model: str, max_output: int) -> tuple[str, Json]:
        """The path and the body."""

    def read_reply(self, body: Json) -> tuple[Reply, bool]:
        """The reply, and whether it is whole."""


class Provider(Struct, frozen=True):
    api: Api
    url: str
    url_variable: str
    key_variable: str
    hosted: bool = False

    @property
    def max_output(self) -> int:
        return 16_000 if self.hosted else 2_000  # a hosted model's reasoning counts too


def turns(messages: Iterable[Message]) -> Iterator[tuple[bool, list[Message]]]:
    """Runs of messages from one side, and whether that is the model. Results lead their turn, as the APIs demand."""
    for is_model, run in groupby(messages, lambda message: message.role in ("assistant", "call")):
        yield is_model, sorted(run, key=lambda message: message.role != "result")
