import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lab.errors import Broken
from lab.mock.http import HttpRequest
from lab.mock.wire import DIALECTS, by_name, dialect_for
from lab.mock.wire.seal import seal, unseal
from lab.record.conversation import Request

quick = settings(derandomize=True, database=None, deadline=None, max_examples=60)

# The dialects' own keys and words in the wrong places go deeper into the parsers than random text would.
KEYS = ["role", "content", "text", "id", "call_id", "name", "input", "output", "tools", "tool_calls", "function"]
KEYS += ["functionCall", "functionResponse", "functionDeclarations", "response"]
WORDS = ["user", "assistant", "tool", "text", "tool_use", "tool_result", "function_call_output", "additional_tools"]
words = st.sampled_from([*WORDS, "namespace", "function", "custom", "compaction"])
values = st.recursive(
    st.none() | st.integers(0, 9) | words,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from([*KEYS, "type"]), inner, max_size=3),
    max_leaves=5,
)
parts = st.builds(
    lambda kind, rest: {"type": kind} | rest, words, st.dictionaries(st.sampled_from(KEYS), values, max_size=4)
)


def post(body):
    return HttpRequest("POST", "/v1/x", {}, body if isinstance(body, bytes) else json.dumps(body).encode())


def holding(blocks):
    """One body that every dialect accepts."""
    turns = [{"role": "user", "content": blocks}]
    return {"model": "m", "messages": turns, "input": turns, "contents": [{"parts": blocks}]}


@pytest.mark.parametrize(
    ("method", "target", "name"),
    [
        ("POST", "/v1/messages?beta=true", "anthropic"),
        ("POST", "/v1/responses", "responses"),
        ("POST", "/v1/responses/compact", "responses-compact"),
        ("POST", "/v1/chat/completions", "chat"),
        ("POST", "/v1beta/models/m:generateContent", "gemini"),
        ("POST", "/v1beta/models/m:streamGenerateContent?alt=sse", "gemini"),
        ("POST", "/v1beta/models/m:countTokens", None),
        ("POST", "/v1/messages/count_tokens", None),
        ("GET", "/v1/responses", None),
        ("HEAD", "/", None),
    ],
)
def test_the_method_and_path_choose_the_dialect(method, target, name):
    assert dialect_for(HttpRequest(method, target, {}, b"")) is (name and by_name(name))


@pytest.mark.parametrize("name", DIALECTS)
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "truncated"),
        (b"[]", "Expected `object`"),
        (b"{}", "`model`|`contents`"),
        (b'{"model": "\xff", "contents": [{"parts": [{"text": "\xff"}]}]}', "utf-8|UTF-8"),
    ],
)
def test_a_malformed_body_breaks_the_trial_and_says_why(name, body, cause):
    with pytest.raises(Broken, match=f"/v1/x is malformed.*({cause})"):
        by_name(name).read_request(post(body))


@pytest.mark.parametrize("name", DIALECTS)
@quick
@given(text=st.text(min_size=1), payload=values)
def test_text_is_read_exactly_and_an_unknown_block_is_kept_whole(name, text, payload):
    unknown = {"type": "from_the_future", "payload": payload}
    first, second = by_name(name).read_request(post(holding([{"type": "text", "text": text}, unknown]))).messages
    assert (first.text, json.loads(second.text)) == (text, unknown)


@pytest.mark.parametrize("name", DIALECTS)
@quick
@given(odd=st.lists(parts, max_size=3), place=st.sampled_from(["blocks", "turns", "tools"]))
def test_an_odd_request_is_either_refused_or_read_into_a_storable_one(name, odd, place):
    changes = {
        "blocks": holding(odd),
        "turns": {"messages": odd, "input": odd, "contents": odd},
        "tools": {"tools": odd},
    }
    try:
        request = by_name(name).read_request(post(holding([{"type": "text", "text": "Go"}]) | changes[place]))
    except Broken as error:
        assert "malformed" in str(error)
    else:
        assert msgspec.json.decode(msgspec.json.encode(request), type=Request) == request


@quick
@given(st.text())
def test_sealing_is_reversible(text):
    assert unseal(seal(text)) == text
