"""OpenAI's Chat Completions API."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec import Struct

from lab.mock.http import HttpRequest, HttpResponse
from lab.mock.wire.body import Json, decode, event_stream, identified_calls, joined, json_response, json_text, texts
from lab.mock.wire.openai_error import error_response
from lab.record.conversation import Call, Message, Reply, Request, Role, Tool

ROLES: dict[str, Role] = {"system": "system", "developer": "system", "user": "user", "assistant": "assistant"}


class Body(Struct):
    model: str
    messages: list[Json]
    tools: list[Json] | None = None
    stream: bool | None = None


class Chat:
    name = "chat"

    def serves(self, path: str) -> bool:
        return path.endswith("/chat/completions")

    def read_request(self, http: HttpRequest) -> Request:
        body = decode(http, Body)
        messages = [message for turn in body.messages for message in _read_turn(turn)]
        system = [message.text for message in takewhile(lambda message: message.role == "system", messages)]
        tools = tuple(map(_read_tool, body.tools or ()))
        return Request(body.model, tuple(messages[len(system) :]), joined(system), tools, bool(body.stream))

    def write_reply(self, reply: Reply, request: Request, serial: int) -> HttpResponse:
        calls = [_write_call(call) for call in identified_calls(reply, "call", serial)]
        message: Json = {"role": "assistant", "content": reply.text or (None if calls else "")}
        if reply.reasoning:
            message["reasoning_content"] = reply.reasoning  # not OpenAI's own, but what compatible servers send
        head = {"id": f"chatcmpl-{serial}", "created": 0, "model": request.model}
        finish = "tool_calls" if calls else "stop"
        usage = {
            "prompt_tokens": reply.input_tokens,
            "completion_tokens": reply.output_tokens,
            "total_tokens": reply.input_tokens + reply.output_tokens,
        }
        if not request.stream:
            choice = {"index": 0, "message": message | ({"tool_calls": calls} if calls else {})}
            choices = [choice | {"finish_reason": finish}]
            return json_response(head | {"object": "chat.completion", "choices": choices, "usage": usage})
        deltas = [message, *({"tool_calls": [{"index": index} | call]} for index, call in enumerate(calls))]
        chunks: list[Json] = [{"choices": [{"index": 0, "delta": delta, "finish_reason": None}]} for delta in deltas]
        chunks += [{"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]}, {"choices": [], "usage": usage}]
        return event_stream((head | {"object": "chat.completion.chunk"} | chunk for chunk in chunks), last="[DONE]")

    def write_error(self, status: int, message: str) -> HttpResponse:
        return error_response(status, message)


def _read_turn(turn: Json) -> Iterator[Message]:
    match turn:
        case {"role": "tool", "tool_call_id": str(call_id)}:
            yield Message("result", joined(turn.get("content")), call_id)
        case {"role": str(role)} if role in ROLES:
            said = texts([turn.get(field) for field in ("reasoning_content", "content", "refusal", "function_call")])
            yield from (Message(ROLES[role], text) for text in said if text)
            calls = turn.get("tool_calls") or []
            yield from map(_read_call, calls if isinstance(calls, list) else [calls])
        case _:
            yield Message("system", json_text(turn))


def _read_call(call: Any) -> Message:
    match call:
        case {"id": str(call_id), "function": {"name": str(tool), "arguments": str(text)}}:
            return Message("call", text, call_id, tool)
        case {"id": str(call_id), "custom": {"name": str(tool), "input": str(text)}}:
            return Message("call", text, call_id, tool)
    return Message("assistant", json_text(call))


def _read_tool(tool: Json) -> Tool:
    match tool:
        case {"function": {"name": str(name), "parameters": dict(parameters)} as function}:
            return Tool(name, joined(function.get("description")), parameters)
        case {"function": {"name": str(name)} as function}:
            return Tool(name, joined(function.get("description")), {})
        case {"custom": {"name": str(name)} as custom}:
            return Tool(name, joined(custom.get("description")))
    return Tool(joined(tool.get("type")), json_text(tool), {})


def _write_call(call: Call) -> Json:
    if isinstance(call.arguments, str):
        return {"id": call.id, "type": "custom", "custom": {"name": call.tool, "input": call.arguments}}
    function = {"name": call.tool, "arguments": json_text(call.arguments)}
    return {"id": call.id, "type": "function", "function": function}
