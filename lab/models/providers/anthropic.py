"""Anthropic's Messages API."""

import json

from lab.models.providers.provider import Api, Json, turns
from lab.record.conversation import Call, Message, Reply, Request


class Anthropic(Api):
    def headers(self, key: str) -> dict[str, str]:
        return {"x-api-key": key, "anthropic-version": "2023-06-01"}

    def write_request(self, request: Request, model: str, max_output: int) -> tuple[str, Json]:
        messages = [
            {"role": "assistant" if is_model else "user", "content": list(map(_block, turn))}
            for is_model, turn in turns(request.messages)
        ]
        body: Json = {"model": model, "max_tokens": max_output, "messages": messages}
        if request.system:
            body["system"] = request.system
        if request.tools:
            body["tools"] = [
                {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
                for tool in request.tools
            ]
            body["tool_choice"] = {"type": "auto" if request.may_call else "none"}
        return "/v1/messages", body

    def read_reply(self, body: Json) -> tuple[Reply, bool]:
        blocks, usage = body["content"], body["usage"]
        reply = Reply(
            "".join(block["text"] for block in blocks if block["type"] == "text"),
            tuple(Call(block["name"], block["input"]) for block in blocks if block["type"] == "tool_use"),
            input_tokens=sum(usage.get(f"{kind}input_tokens") or 0 for kind in ("", "cache_read_", "cache_creation_")),
            output_tokens=usage["output_tokens"],
        )
        return reply, body["stop_reason"] not in ("max_tokens", "model_context_window_exceeded")


def _block(message: Message) -> Json:
    if message.role == "call":
        return {"type": "tool_use", "id": message.call_id, "name": message.tool, "input": json.loads(message.text)}
    if message.role == "result":
        head = {"type": "tool_result", "tool_use_id": message.call_id}
        return head | {"content": message.text, "is_error": message.is_error}
    return {"type": "text", "text": message.text}
