"""OpenAI's Responses API. A tool inside a namespace is named `namespace.tool`."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from lab.mock.http import HttpRequest, HttpResponse
from lab.mock.wire.body import Json, decode, event_stream, identified_calls, joined, json_response, json_text, texts
from lab.mock.wire.chat import ROLES
from lab.mock.wire.openai_error import error_response
from lab.mock.wire.seal import seal, unseal
from lab.record.conversation import Message, Reply, Request, Tool

DEFAULT_NAMESPACE = "functions"  # its tools go by their bare names
OUTPUTS = ("function_call_output", "custom_tool_call_output", "local_shell_call_output")
CALL_TEXT = {  # item type -> the field that is streamed, and the stem of its events
    "function_call": ("arguments", "response.function_call_arguments"),
    "custom_tool_call": ("input", "response.custom_tool_call_input"),
}


class Body(Struct):
    model: str
    input: str | list[Json]
    instructions: str | None = None
    tools: list[Json] | None = None
    stream: bool | None = None


class Responses:
    name = "responses"

    def serves(self, path: str) -> bool:
        return path.endswith("/responses")

    def read_request(self, http: HttpRequest) -> Request:
        body = decode(http, Body)
        items: list[Json] = [{"role": "user", "content": body.input}] if isinstance(body.input, str) else body.input
        compacts = bool(items) and items[-1].get("type") == "compaction_trigger"
        tools = list(_read_tools(body.tools or []))
        messages: list[Message] = []
        for item in items[:-1] if compacts else items:
            match item:
                case {"type": "additional_tools", "tools": list(offered)}:
                    tools += _read_tools(offered)
                case _:
                    messages += _read_item(item)
        return Request(body.model, tuple(messages), body.instructions or "", tuple(tools), bool(body.stream), compacts)

    def write_reply(self, reply: Reply, request: Request, serial: int) -> HttpResponse:
        response = {
            "id": f"resp_{serial}",
            "object": "response",
            "created_at": 0,
            "status": "completed",
            "model": request.model,
            "output": [_compaction(reply, serial)] if request.wants_sealed_summary else list(_items(reply, serial)),
            "parallel_tool_calls": True,
            "tool_choice": "auto",
            "tools": [],
            "usage": _usage(reply),
        }
        if not request.stream:
            return json_response(response)
        return event_stream(event | {"sequence_number": n} for n, event in enumerate(_events(response)))

    def write_error(self, status: int, message: str) -> HttpResponse:
        return error_response(status, message)


class ResponsesCompact(Responses):
    """The endpoint that only compacts. Its output replaces the history: the user's messages, then the summary."""

    name = "responses-compact"

    def serves(self, path: str) -> bool:
        return path.endswith("/responses/compact")

    def read_request(self, http: HttpRequest) -> Request:
        return replace(super().read_request(http), stream=False, wants_sealed_summary=True)

    def write_reply(self, reply: Reply, request: Request, serial: int) -> HttpResponse:
        kept = [
            _message(f"msg_{serial}_{n}", "user", {"type": "input_text", "text": message.text})
            for n, message in enumerate(request.messages)
            if message.role == "user"
        ]
        head = {"id": f"resp_{serial}", "object": "response.compaction", "created_at": 0}
        return json_response(head | {"output": [*kept, _compaction(reply, serial)], "usage": _usage(reply)})


def _qualified(namespace: object, name: str) -> str:
    return f"{namespace}.{name}" if namespace and namespace != DEFAULT_NAMESPACE else name


def _read_tools(tools: list[Json], namespace: str = "") -> Iterator[Tool]:
    for tool in tools:
        match tool:
            case {"type": "namespace", "name": str(name), "tools": list(inner)}:
                yield from _read_tools(inner, name)
            case {"type": "custom", "name": str(name)}:
                yield Tool(_qualified(namespace, name), joined(tool.get("description")))
            case {"type": "function", "name": str(name)}:
                schema = tool["parameters"] if isinstance(tool.get("parameters"), dict) else {}
                yield Tool(_qualified(namespace, name), joined(tool.get("description")), schema)
            case {"type": str(kind)}:  # one of the provider's own, such as local_shell
                yield Tool(kind, json_text(tool), {})


def _read_item(item: Json) -> list[Message]:
    match item:
        case {"type": "function_call", "call_id": str(call_id), "name": str(name), "arguments": str(text)} | {
            "type": "custom_tool_call",
            "call_id": str(call_id),
            "name": str(name),
            "input": str(text),
        }:
            return [Message("call", text, call_id, _qualified(item.get("namespace"), name))]
        case {"type": "local_shell_call", "action": action}:
            return [Message("call", json_text(action), _call_id(item), "local_shell")]
        case {"type": kind, "output": output} if kind in OUTPUTS:
            return [Message("result", joined(output), _call_id(item))]
        case {"type": "compaction" | "compaction_summary", "encrypted_content": str(sealed)}:
            return [Message("summary", unseal(sealed))]
        case {"role": str(role), "content": content} if role in ROLES and item.get("type", "message") == "message":
            return [Message(ROLES[role], text) for text in texts(content)]
    return [Message("assistant" if item.get("type") == "reasoning" else "system", json_text(item))]


def _call_id(item: Json) -> str:
    return joined(item.get("call_id") or item.get("id"))  # the local shell's output names its call in `id`


def _message(item_id: str, role: str, part: Json) -> Json:
    return {"type": "message", "id": item_id, "role": role, "status": "completed", "content": [part]}


def _compaction(reply: Reply, serial: int) -> Json:
    return {"type": "compaction", "id": f"cmp_{serial}", "encrypted_content": seal(reply.text)}


def _usage(reply: Reply) -> Json:
    return {
        "input_tokens": reply.input_tokens,
        "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
        "output_tokens": reply.output_tokens,
        "output_tokens_details": {"reasoning_tokens": 0},
        "total_tokens": reply.input_tokens + reply.output_tokens,
    }


def _items(reply: Reply, serial: int) -> Iterator[Json]:
    if reply.reasoning:
        summary = [{"type": "summary_text", "text": reply.reasoning}]
        yield {"type": "reasoning", "id": f"rs_{serial}", "summary": summary}
    if reply.text:
        yield _message(f"msg_{serial}", "assistant", {"type": "output_text", "text": reply.text, "annotations": []})
    for n, call in enumerate(identified_calls(reply, "call", serial)):
        namespace, _, name = call.tool.rpartition(".")
        item = {"call_id": call.id, "name": name, "status": "completed"}
        if namespace:
            item["namespace"] = namespace
        if isinstance(call.arguments, str):
            yield item | {"type": "custom_tool_call", "id": f"ctc_{serial}_{n}", "input": call.arguments}
        else:
            yield item | {"type": "function_call", "id": f"fc_{serial}_{n}", "arguments": json_text(call.arguments)}


def _events(response: Json) -> Iterator[Json]:
    yield {"type": "response.created", "response": response | {"status": "in_progress", "output": [], "usage": None}}
    for index, item in enumerate(response["output"]):
        emptied, filling = _deltas(item)
        yield {"type": "response.output_item.added", "output_index": index, "item": item | emptied}
        yield from (event | {"output_index": index, "item_id": item["id"]} for event in filling)
        yield {"type": "response.output_item.done", "output_index": index, "item": item}
    yield {"type": "response.completed", "response": response}


def _deltas(item: Json) -> tuple[Json, list[Json]]:
    """The fields that differ when the item is added, and the events that fill it."""
    if item["type"] in CALL_TEXT:
        field, stem = CALL_TEXT[item["type"]]
        return {field: "", "status": "in_progress"}, [
            {"type": f"{stem}.delta", "delta": item[field]},
            {"type": f"{stem}.done", "name": item["name"], field: item[field]},
        ]
    if item["type"] == "message":
        [part] = item["content"]
        return {"content": [], "status": "in_progress"}, [
            {"type": "response.content_part.added", "content_index": 0, "part": part | {"text": ""}},
            {"type": "response.output_text.delta", "content_index": 0, "delta": part["text"], "logprobs": []},
            {"type": "response.output_text.done", "content_index": 0, "text": part["text"], "logprobs": []},
            {"type": "response.content_part.done", "content_index": 0, "part": part},
        ]
    return {}, []
