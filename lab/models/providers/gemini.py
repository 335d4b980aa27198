"""Google's Gemini API."""

import json
from urllib.parse import quote

from lab.models.providers.provider import Api, Json, turns
from lab.record.conversation import Call, Message, Reply, Request

FOREIGN_CALL = "skip_thought_signature_validator"  # what the API wants on a call that its model did not sign


class Gemini(Api):
    def headers(self, key: str) -> dict[str, str]:
        return {"x-goog-api-key": key}

    def write_request(self, request: Request, model: str, max_output: int) -> tuple[str, Json]:
        contents = [
            {"role": "model" if is_model else "user", "parts": list(map(_part, turn))}
            for is_model, turn in turns(request.messages)
        ]
        body: Json = {"contents": contents, "generationConfig": {"maxOutputTokens": max_output}}
        if request.system:
            body["systemInstruction"] = {"parts": [{"text": request.system}]}
        if request.tools:
            declared = [
                {"name": tool.name, "description": tool.description, "parametersJsonSchema": tool.parameters}
                for tool in request.tools
            ]
            body["tools"] = [{"functionDeclarations": declared}]
            body["toolConfig"] = {"functionCallingConfig": {"mode": "AUTO" if request.may_call else "NONE"}}
        return f"/v1beta/models/{quote(model, safe='')}:generateContent", body

    def read_reply(self, body: Json) -> tuple[Reply, bool]:
        candidate, usage = body["candidates"][0], body["usageMetadata"]
        parts = candidate.get("content", {}).get("parts", [])
        called = [part["functionCall"] for part in parts if "functionCall" in part]
        reply = Reply(
            "".join(part.get("text", "") for part in parts if not part.get("thought")),
            tuple(Call(call["name"], call.get("args", {})) for call in called),
            input_tokens=usage["promptTokenCount"],
            output_tokens=usage["totalTokenCount"] - usage["promptTokenCount"],
        )
        return reply, candidate.get("finishReason") != "MAX_TOKENS"


def _part(message: Message) -> Json:
    named = {"id": message.call_id, "name": message.tool}
    if message.role == "call":
        return {"functionCall": named | {"args": json.loads(message.text)}, "thoughtSignature": FOREIGN_CALL}
    if message.role == "result":
        return {"functionResponse": named | {"response": {"error" if message.is_error else "output": message.text}}}
    return {"text": message.text}
