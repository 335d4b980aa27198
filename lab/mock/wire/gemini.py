"""Google's Gemini API. The path names the model, and says whether to stream."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from lab.errors import Broken
from lab.mock.http import HttpRequest, HttpResponse
from lab.mock.wire.body import Json, decode, event_stream, identified_calls, joined, json_response, json_text
from lab.mock.wire.dialect import OVERLOADED
from lab.record.conversation import Message, Reply, Request, Role, Tool

WHOLE, STREAMED = ":generateContent", ":streamGenerateContent"
SCHEMA_KEYS = ("parametersJsonSchema", "parameters_json_schema", "parameters")  # the Python SDK sends the second
STATUSES = {
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    429: "RESOURCE_EXHAUSTED",
    503: "UNAVAILABLE",
    504: "DEADLINE_EXCEEDED",
}


class Content(Struct):
    role: Literal["user", "model", "system"] = "user"
    parts: list[Json] = []


class Body(Struct, rename="camel"):
    contents: list[Content]
    system_instruction: Content | None = None
    tools: list[Json] = []


class Gemini:
    name = "gemini"

    def serves(self, path: str) -> bool:
        return path.endswith((WHOLE, STREAMED))

    def read_request(self, http: HttpRequest) -> Request:
        body = decode(http, Body)
        messages = tuple(
            _read_part("assistant" if turn.role == "model" else turn.role, part)
            for turn in body.contents
            for part in turn.parts
        )
        instructions = body.system_instruction.parts if body.system_instruction else []
        system = joined([_read_part("system", part).text for part in instructions])
        tools = tuple(tool for group in body.tools for tool in _read_tools(group))
        model = http.path.rpartition("/")[2].partition(":")[0]
        return Request(model, messages, system, tools, http.path.endswith(STREAMED))

    def write_reply(self, reply: Reply, request: Request, serial: int) -> HttpResponse:
        content = {"role": "model", "parts": list(_parts(reply, serial))}
        response = {
            "candidates": [{"content": content, "finishReason": "STOP", "index": 0}],
            "usageMetadata": {
                "promptTokenCount": reply.input_tokens,
                "candidatesTokenCount": reply.output_tokens,
                "totalTokenCount": reply.input_tokens + reply.output_tokens,
            },
            "modelVersion": request.model,
            "responseId": f"response_{serial}",
        }
        return event_stream([response]) if request.stream else json_response(response)

    def write_error(self, status: int, message: str) -> HttpResponse:
        code = 503 if status == OVERLOADED else status
        name = STATUSES.get(code, "INTERNAL" if code >= 500 else "INVALID_ARGUMENT")
        return json_response({"error": {"code": code, "message": message, "status": name}}, code)


def _read_part(role: Role, part: Json) -> Message:
    match part:
        case {"text": str(text)}:
            return Message(role, text)
        case {"functionCall": {"name": str(tool), **call}}:
            return Message("call", json_text(call.get("args", {})), joined(call.get("id")), tool)
        case {"functionResponse": {"response": dict(response), **result}}:
            # `output` and `error` are the API's own keys. With any other, the whole object is the result.
            known = response.keys() <= {"output", "error"}
            text = joined([*(response.values() if known else [json_text(response)]), result.get("parts")])
            return Message("result", text, joined(result.get("id")), is_error=bool(response.get("error")))
    return Message(role, json_text(part))


def _read_tools(group: Json) -> Iterator[Tool]:
    for kind, offers in group.items():
        for offer in offers if isinstance(offers, list) else [offers]:
            match offer:
                case {"name": str(name)} if kind == "functionDeclarations":
                    schemas = (offer.get(key) for key in SCHEMA_KEYS)
                    schema = next((each for each in schemas if isinstance(each, dict)), {})
                    yield Tool(name, joined(offer.get("description")), schema)
                case _:  # one of the provider's own, such as googleSearch
                    yield Tool(kind, json_text(offer), {})


def _parts(reply: Reply, serial: int) -> Iterator[Json]:
    if reply.reasoning:
        yield {"text": reply.reasoning, "thought": True}
    if reply.text:
        yield {"text": reply.text}
    for call in identified_calls(reply, "call", serial):
        if isinstance(call.arguments, str):
            raise Broken(f"the call to {call.tool} is free text, and the Gemini API carries only JSON objects")
        yield {"functionCall": {"id": call.id, "name": call.tool, "args": call.arguments}}
