"""A Chat Completions client. It uses http.client because httpx would double the agent's start-up."""

import json
from http.client import HTTPConnection, HTTPException
from typing import Any

Message = dict[str, Any]


class ModelError(Exception):
    pass


class Model:
    def __init__(self, url: str) -> None:
        self.address = url.removeprefix("http://")

    def complete(self, messages: list[Message], tools: list[dict[str, Any]], purpose: str) -> tuple[Message, int]:
        """The reply, and the tokens that the context now holds."""
        body = {"model": "reference", "messages": messages, **({"tools": tools} if tools else {})}
        headers = {"Content-Type": "application/json", "X-Purpose": purpose}
        connection = HTTPConnection(self.address)
        try:
            connection.request("POST", "/v1/chat/completions", json.dumps(body), headers)
            response = connection.getresponse()
            answer = json.loads(response.read())
        except (OSError, HTTPException) as error:
            raise ModelError(repr(error)) from error
        finally:
            connection.close()
        if response.status != 200:
            raise ModelError(f"HTTP {response.status}")
        return answer["choices"][0]["message"], answer["usage"]["total_tokens"]
