import json

import anthropic
import httpx2
import pytest

from lab.errors import Broken
from lab.mock.wire import by_name
from lab.record.conversation import Call, Message, Reply, Request, Tool

ASK = {"model": "m", "max_tokens": 100, "messages": [{"role": "user", "content": "Go"}]}


@pytest.fixture
def client(server):
    http = anthropic.DefaultHttpxClient(trust_env=False, verify=False)
    options = {"max_retries": 0, "http_client": http, "_strict_response_validation": True}
    with anthropic.Anthropic(base_url=server.url, api_key="dummy", **options) as client:
        yield client


@pytest.fixture(params=["streamed", "whole"])
def ask(request, client):
    def streamed(**fields):
        with client.messages.stream(**ASK | fields) as stream:
            return stream.get_final_message()

    return streamed if request.param == "streamed" else lambda **fields: client.messages.create(**ASK | fields)


def test_text_and_usage_reach_the_sdk(server, ask):
    server.reply = Reply("Déjà\n\ndata: vu\u2028✓", input_tokens=95_000, output_tokens=7)
    message = ask()
    assert [block.text for block in message.content] == [server.reply.text]
    assert (message.stop_reason, message.usage.input_tokens, message.usage.output_tokens) == ("end_turn", 95_000, 7)


def test_parallel_calls_keep_their_order_and_ids(server, ask):
    server.reply = Reply("Both.", (Call("Bash", {"command": "./job"}, "one"), Call("Read", {}, "two")))
    message = ask()
    calls = [(block.id, block.name, block.input) for block in message.content[1:]]
    assert calls == [("one", "Bash", {"command": "./job"}), ("two", "Read", {})]
    assert message.stop_reason == "tool_use"


def test_no_two_replies_or_unnamed_calls_share_an_id(server, ask):
    server.reply = Reply(calls=(Call("Bash", {}), Call("Bash", {})))
    assert len({each.id for message in (ask(), ask()) for each in (message, *message.content)}) == 6


def test_a_reply_may_hold_only_reasoning(server, ask):
    server.reply = Reply(reasoning="Hmm.")
    assert [(block.type, block.thinking) for block in ask().content] == [("thinking", "Hmm.")]


def test_a_reply_may_be_empty(ask):
    assert ask().content == []


def test_each_block_of_a_request_becomes_one_message(server, client):
    image = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AA=="}}
    parts = [{"type": "text", "text": "Exit code 143"}, {"type": "text", "text": "A1 ok"}]
    call = {"type": "tool_use", "id": "c1", "name": "Bash", "input": {"command": "./job"}}
    results = [
        {"type": "tool_result", "tool_use_id": "c1", "content": parts, "is_error": True},
        {"type": "tool_result", "tool_use_id": "c2", "content": "fine"},
        {"type": "tool_result", "tool_use_id": "c3"},
    ]
    client.beta.messages.create(
        model="m",
        max_tokens=100,
        system=[{"type": "text", "text": "Be brief."}, {"type": "text", "text": "Be right."}],
        tools=[{"name": "Bash", "description": "Runs.", "input_schema": {"type": "object"}}],
        messages=[
            {"role": "user", "content": "Go"},
            {"role": "assistant", "content": [{"type": "text", "text": "Running."}, call]},
            {"role": "user", "content": [*results, image]},
            {"role": "system", "content": "A hook spoke."},
        ],
    )
    [request] = server.requests
    assert (request.system, request.tools) == ("Be brief.\nBe right.", (Tool("Bash", "Runs.", {"type": "object"}),))
    assert request.messages == (
        Message("user", "Go"),
        Message("assistant", "Running."),
        Message("call", '{"command":"./job"}', "c1", "Bash"),
        Message("result", "Exit code 143\nA1 ok", "c1", is_error=True),
        Message("result", "fine", "c2"),
        Message("result", "", "c3"),
        Message("user", json.dumps(image, separators=(",", ":"))),
        Message("system", "A hook spoke."),
    )


@pytest.mark.parametrize(
    ("status", "raised", "kind"),
    [
        (400, anthropic.BadRequestError, "invalid_request_error"),
        (429, anthropic.RateLimitError, "rate_limit_error"),
        (500, anthropic.InternalServerError, "api_error"),
        (529, anthropic.OverloadedError, "overloaded_error"),
    ],
)
def test_the_sdk_recognises_each_error(server, ask, status, raised, kind):
    server.error = status
    with pytest.raises(raised) as caught:
        ask()
    assert caught.value.body == {"type": "error", "error": {"type": kind, "message": "no luck"}}


def test_a_cut_reply_is_not_taken_for_a_whole_one(server, ask):
    server.reply, server.delivery = Reply("A summary."), "cut"
    with pytest.raises((anthropic.APIConnectionError, httpx2.RemoteProtocolError)):
        ask()


def test_a_free_text_call_cannot_be_carried():
    with pytest.raises(Broken, match="exec is free text"):
        by_name("anthropic").write_reply(Reply(calls=(Call("exec", "1 + 1"),)), Request("m", ()), 1)
