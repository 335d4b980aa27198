"""Anthropic's Messages API."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from lab.errors import Broken
from lab.mock.http import HttpRequest, HttpResponse
from lab.mock.wire.body import Json, decode, event_stream, identified_calls, joined, json_response, json_text
from lab.mock.wire.dialect import OVERLOADED
from lab.record.conversation import Message, Reply, Request, Role, Tool

ERROR_TYPES = {
    401: "authentication_error",
    403: "permission_error",
    404: "not_found_error",
    429: "rate_limit_error",
    OVERLOADED: "overloaded_error",
}


class Turn(Struct):
    role: Literal["user", "assistant", "system"]
    content: str | list[Json]


class Offer(Struct):
    name: str = ""
    type: str | None = None
    description: str = ""
    input_schema: Json = {}


class Body(Struct):
    model: str
    messages: list[Turn]
    system: str | list[Json] | None = None
    tools: list[Offer] = []
    stream: bool = False


class Anthropic:
    name = "anthropic"

    def serves(self, path: str) -> bool:
        return path.endswith("/v1/messages")

    def read_request(self, http: HttpRequest) -> Request:
        body = decode(http, Body)
        messages = tuple(
            _read_block(turn.role, block)
            for turn in body.messages
            for block in ([turn.content] if isinstance(turn.content, str) else turn.content)
        )
        tools = tuple(Tool(tool.name or tool.type or "", tool.description, tool.input_schema) for tool in body.tools)
        return Request(body.model, messages, joined(body.system), tools, body.stream)

    def write_reply(self, reply: Reply, request: Request, serial: int) -> HttpResponse:
        message = {
            "id": f"msg_{serial}",
            "type": "message",
            "role": "assistant",
            "model": request.model,
            "content": list(_blocks(reply, serial)),
            "stop_reason": "tool_use" if reply.calls else "end_turn",
            "stop_sequence": None,
            "usage": {"input_tokens": reply.input_tokens, "output_tokens": reply.output_tokens},
        }
        return event_stream(_events(message)) if request.stream else json_response(message)

    def write_error(self, status: int, message: str) -> HttpResponse:
        kind = ERROR_TYPES.get(status, "api_error" if status >= 500 else "invalid_request_error")
        return json_response({"type": "error", "error": {"type": kind, "message": message}}, status)


def _read_block(role: Role, block: str | Json) -> Message:
    match block:
        case {"type": "tool_use", "id": str(call_id), "name": str(tool), "input": arguments}:
            return Message("call", json_text(arguments), call_id, tool)
        case {"type": "tool_result", "tool_use_id": str(call_id), **rest}:
            return Message("result", joined(rest.get("content")), call_id, is_error=bool(rest.get("is_error")))
    return Message(role, joined(block))


def _blocks(reply: Reply, serial: int) -> Iterator[Json]:
    if reply.reasoning:
        yield {"type": "thinking", "thinking": reply.reasoning, "signature": f"signature_{serial}"}
    if reply.text:
        yield {"type": "text", "text": reply.text}
    for call in identified_calls(reply, "toolu", serial):
        if isinstance(call.arguments, str):
            raise Broken(f"the call to {call.tool} is free text, and the Messages API carries only JSON objects")
        yield {"type": "tool_use", "id": call.id, "name": call.tool, "input": call.arguments}


def _events(message: Json) -> Iterator[Json]:
    usage = message["usage"]
    opening: Json = message | {"content": [], "stop_reason": None, "usage": usage | {"output_tokens": 0}}
    yield {"type": "message_start", "message": opening}
    for index, block in enumerate(message["content"]):
        emptied, deltas = _deltas(block)
        yield {"type": "content_block_start", "index": index, "content_block": block | emptied}
        for delta in deltas:
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    stop = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    yield {"type": "message_delta", "delta": stop, "usage": usage}
    yield {"type": "message_stop"}


def _deltas(block: Json) -> tuple[Json, list[Json]]:
    """The fields that are empty when the block starts, and the deltas that fill them."""
    if block["type"] == "text":
        return {"text": ""}, [{"type": "text_delta", "text": block["text"]}]
    if block["type"] == "tool_use":
        return {"input": {}}, [{"type": "input_json_delta", "partial_json": json_text(block["input"])}]
    return {"thinking": "", "signature": ""}, [
        {"type": "thinking_delta", "thinking": block["thinking"]},
        {"type": "signature_delta", "signature": block["signature"]},
    ]
