"""The bodies that all dialects share: JSON, and JSON framed as server-sent events."""

from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec

from lab.errors import Broken
from lab.mock.http import HttpRequest, HttpResponse
from lab.record.conversation import Call, Reply

Json = dict[str, Any]
Shape = TypeVar("Shape")

TEXT_TYPES = ("text", "input_text", "output_text")


def decode(http: HttpRequest, shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(http.body, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Broken(f"the request to {http.path} is malformed: {error}") from error


def json_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def texts(content: object) -> list[str]:
    """The text of each part of a string, a list of parts or a null. A part that is not text gives its JSON."""
    match content:
        case None:
            return []
        case str():
            return [content]
        case list():
            return [text for part in content for text in texts(part)]
        case {"type": kind, "text": str(text)} if kind in TEXT_TYPES:
            return [text]
    return [json_text(content)]


def joined(content: object) -> str:
    return "\n".join(texts(content))


def identified_calls(reply: Reply, prefix: str, serial: int) -> list[Call]:
    """The reply's calls, with an id for any that has none."""
    return [Call(call.tool, call.arguments, call.id or f"{prefix}_{serial}_{n}") for n, call in enumerate(reply.calls)]


def json_response(value: object, status: int = 200) -> HttpResponse:
    return HttpResponse(status, msgspec.json.encode(value))


def event_stream(events: Iterable[Json], last: str | None = None) -> HttpResponse:
    """An event that has a `type` is named after it. `last` is the data of a closing event that is not JSON."""
    frames = [
        (f"event: {event['type']}\n" if "type" in event else "") + f"data: {json_text(event)}\n\n" for event in events
    ]
    if last:
        frames.append(f"data: {last}\n\n")
    return HttpResponse(body="".join(frames).encode(), content_type="text/event-stream")
