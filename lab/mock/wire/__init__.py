"""The model APIs' wire formats, one dialect a file."""

from lab.mock.http import HttpRequest
from lab.mock.wire.anthropic import Anthropic
from lab.mock.wire.chat import Chat
from lab.mock.wire.dialect import OVERLOADED, Dialect
from lab.mock.wire.gemini import Gemini
from lab.mock.wire.responses import Responses, ResponsesCompact

__all__ = ["DIALECTS", "OVERLOADED", "Dialect", "by_name", "dialect_for"]

DIALECTS: dict[str, Dialect] = {
    each.name: each for each in (Anthropic(), Responses(), ResponsesCompact(), Chat(), Gemini())
}


def dialect_for(http: HttpRequest) -> Dialect | None:
    """None for whatever is not a request to a model: a probe, a token count, the offer of a WebSocket."""
    if http.method != "POST":
        return None
    return next((dialect for dialect in DIALECTS.values() if dialect.serves(http.path)), None)


def by_name(name: str) -> Dialect:
    return DIALECTS[name]
