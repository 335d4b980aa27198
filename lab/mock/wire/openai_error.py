"""OpenAI's error shape, which both of its dialects and the batch API use."""

from lab.mock.http import HttpResponse
from lab.mock.wire.body import Json, json_response
from lab.mock.wire.dialect import OVERLOADED


def error_body(status: int, message: str) -> Json:
    kind, code = ("server_error" if status >= 500 else "invalid_request_error"), None
    if status == 429:
        kind, code = "requests", "rate_limit_exceeded"
    return {"error": {"message": message, "type": kind, "param": None, "code": code}}


def error_response(status: int, message: str) -> HttpResponse:
    return json_response(error_body(status, message), 503 if status == OVERLOADED else status)
