import json

import httpx2
import openai
import pytest

from lab.mock.wire.seal import PREFIX
from lab.record.conversation import Call, Message, Reply, Tool

GO = {"role": "user", "content": "Go"}
SCHEMA = {"type": "object"}
CALLS = (Call("bash", {"command": "./job"}, "one"), Call("read", {}, "two"))


@pytest.fixture
def client(server):
    http = openai.DefaultHttpxClient(trust_env=False, verify=False)
    options = {"max_retries": 0, "http_client": http, "_strict_response_validation": True}
    with openai.OpenAI(base_url=f"{server.url}/v1", api_key="dummy", **options) as client:
        yield client


@pytest.fixture(params=[True, False], ids=["streamed", "whole"])
def streamed(request):
    return request.param


@pytest.fixture
def respond(client, streamed):
    def respond(items=(GO,)):
        if not streamed:
            return client.responses.create(model="m", input=items)
        with client.responses.stream(model="m", input=items) as stream:
            return stream.get_final_response()

    return respond


@pytest.fixture
def chat(client, streamed):
    def chat():
        if not streamed:
            return client.chat.completions.create(model="m", messages=[GO])
        with client.chat.completions.stream(model="m", messages=[GO]) as stream:
            return stream.get_final_completion()

    return chat


def test_a_response_carries_text_and_usage(server, respond):
    server.reply = Reply("Déjà\n\ndata: vu\u2028✓", input_tokens=60_000, output_tokens=7)
    response = respond()
    assert (response.output_text, response.usage.total_tokens) == (server.reply.text, 60_007)


def test_a_streamed_response_also_carries_everything_in_deltas(server, client):
    server.reply = Reply("Both.", (CALLS[0], Call("exec", "text(1)", "two")))
    with client.responses.stream(model="m", input="Go") as stream:
        deltas = [event.delta for event in stream if event.type.endswith(".delta")]
    assert deltas == ["Both.", '{"command":"./job"}', "text(1)"]


def test_a_response_carries_parallel_calls_of_each_kind(server, respond):
    server.reply = Reply(calls=(CALLS[0], Call("exec", "text(1)", "two"), Call("crm.find", {}, "three")))
    function, custom, namespaced = respond().output
    assert (function.type, function.call_id, function.arguments) == ("function_call", "one", '{"command":"./job"}')
    assert (custom.type, custom.call_id, custom.name, custom.input) == ("custom_tool_call", "two", "exec", "text(1)")
    assert (namespaced.namespace, namespaced.name) == ("crm", "find")


def test_no_two_responses_or_items_share_an_id(server, respond):
    server.reply = Reply("Both.", CALLS, "Hmm.")
    assert len({each.id for response in (respond(), respond()) for each in (response, *response.output)}) == 10


def test_a_response_may_hold_only_reasoning(server, respond):
    server.reply = Reply(reasoning="Hmm.")
    assert [(item.type, item.summary[0].text) for item in respond().output] == [("reasoning", "Hmm.")]


def test_a_response_may_be_empty(respond):
    assert respond().output == []


def test_each_input_item_becomes_a_message(server, client):
    parts = [{"type": "input_text", "text": "Script completed"}, {"type": "input_text", "text": "A1 ok"}]
    unknown = {"type": "from_the_future", "exit_code": 143}
    items = [
        {"type": "message", "role": "developer", "content": parts},
        GO,
        {"type": "function_call", "call_id": "c1", "name": "find", "namespace": "crm", "arguments": "{}"},
        {"type": "function_call_output", "call_id": "c1", "output": "none"},
        {"type": "custom_tool_call", "call_id": "c2", "name": "exec", "input": "text(1)"},
        {"type": "custom_tool_call_output", "call_id": "c2", "output": parts},
        {"type": "local_shell_call", "id": "lsh", "call_id": "c3", "action": {"command": ["ls"]}},
        {"type": "local_shell_call_output", "id": "c3", "output": "job"},
        {"role": "assistant", "content": [{"type": "output_text", "text": "Done."}]},
        unknown,
    ]
    client.responses.create(model="m", instructions="Be brief.", input=items)
    [request] = server.requests
    assert (request.system, request.wants_sealed_summary) == ("Be brief.", False)
    assert request.messages == (
        Message("system", "Script completed"),
        Message("system", "A1 ok"),
        Message("user", "Go"),
        Message("call", "{}", "c1", "crm.find"),
        Message("result", "none", "c1"),
        Message("call", "text(1)", "c2", "exec"),
        Message("result", "Script completed\nA1 ok", "c2"),
        Message("call", '{"command":["ls"]}', "c3", "local_shell"),
        Message("result", "job", "c3"),
        Message("assistant", "Done."),
        Message("system", json.dumps(unknown, separators=(",", ":"))),
    )


def test_tools_are_found_in_input_items_and_namespaces(server, client):
    offered = [
        {"type": "namespace", "name": "functions", "tools": [{"type": "custom", "name": "exec", "description": "JS"}]},
        {"type": "namespace", "name": "crm", "tools": [{"type": "function", "name": "find"}]},
    ]
    client.responses.create(
        model="m",
        tools=[{"type": "function", "name": "shell", "parameters": SCHEMA}],
        input=[{"type": "additional_tools", "role": "developer", "tools": offered}, GO],
    )
    [request] = server.requests
    assert request.tools == (Tool("shell", "", SCHEMA), Tool("exec", "JS", None), Tool("crm.find", "", {}))
    assert request.messages == (Message("user", "Go"),)


def test_a_sealed_summary_is_opaque_to_the_client_and_read_back_by_us(server, respond):
    server.reply = Reply("A1 is done ✓")
    [item] = respond([GO, {"type": "compaction_trigger"}]).output
    respond([item.to_dict()])
    asked, resumed = server.requests
    assert (asked.wants_sealed_summary, asked.messages) == (True, (Message("user", "Go"),))
    assert "is done" not in item.encrypted_content
    assert (resumed.wants_sealed_summary, resumed.messages) == (False, (Message("summary", "A1 is done ✓"),))


@pytest.mark.parametrize("sealed", ["gAAAAABforeign", "QTEgb2s=", PREFIX + "damaged!"])
def test_a_summary_that_we_did_not_seal_has_no_text(server, client, sealed):
    client.responses.create(model="m", input=[{"type": "compaction", "encrypted_content": sealed}])
    assert server.requests[0].messages == (Message("summary", ""),)


def test_the_compact_endpoint_returns_the_users_messages_and_a_sealed_summary(server, client):
    server.reply = Reply("A1 is done")
    # The SDK documents retained messages in this output, but its types admit only the assistant's.
    client._strict_response_validation = False
    compacted = client.responses.compact(model="m", input=[GO, {"role": "assistant", "content": "Running."}])
    client.responses.create(model="m", input=[item.to_dict(warnings=False) for item in compacted.output])
    asked, resumed = server.requests
    assert (compacted.object, asked.wants_sealed_summary) == ("response.compaction", True)
    assert resumed.messages == (Message("user", "Go"), Message("summary", "A1 is done"))


def test_a_completion_carries_text_and_usage(server, chat):
    server.reply = Reply("Déjà\n\ndata: vu\u2028✓", input_tokens=28_000, output_tokens=7)
    completion = chat()
    [choice] = completion.choices
    assert (choice.message.content, choice.finish_reason) == (server.reply.text, "stop")
    assert completion.usage.total_tokens == 28_007


def test_a_completion_carries_parallel_calls(server, chat):
    server.reply = Reply(calls=CALLS)
    [choice] = chat().choices
    calls = [Call(c.function.name, json.loads(c.function.arguments), c.id) for c in choice.message.tool_calls]
    assert (tuple(calls), choice.finish_reason) == (CALLS, "tool_calls")


@pytest.mark.parametrize("reasoning", ["", "Hmm."])
def test_a_completion_may_be_empty_or_hold_only_reasoning(server, chat, reasoning):
    server.reply = Reply(reasoning=reasoning)
    message = chat().choices[0].message
    assert (message.content, message.tool_calls, getattr(message, "reasoning_content", "")) == ("", None, reasoning)


def test_only_leading_system_messages_are_a_chats_system_text(server, client):
    call = {"id": "c1", "type": "function", "function": {"name": "bash", "arguments": "{}"}}
    client.chat.completions.create(
        model="m",
        tools=[{"type": "function", "function": {"name": "bash", "description": "Runs.", "parameters": SCHEMA}}],
        messages=[
            {"role": "system", "content": "Be brief."},
            {"role": "developer", "content": [{"type": "text", "text": "Be right."}]},
            GO,
            {"role": "assistant", "content": None, "tool_calls": [call]},
            {"role": "tool", "tool_call_id": "c1", "content": "A1 ok"},
            {"role": "system", "content": "A hook spoke."},
        ],
    )
    [request] = server.requests
    assert (request.system, request.tools) == ("Be brief.\nBe right.", (Tool("bash", "Runs.", SCHEMA),))
    assert request.messages == (
        Message("user", "Go"),
        Message("call", "{}", "c1", "bash"),
        Message("result", "A1 ok", "c1"),
        Message("system", "A hook spoke."),
    )


@pytest.mark.parametrize(
    ("asked", "status", "raised"),
    [
        (400, 400, openai.BadRequestError),
        (429, 429, openai.RateLimitError),
        (500, 500, openai.InternalServerError),
        (529, 503, openai.InternalServerError),
    ],
)
def test_the_sdk_recognises_each_error(server, respond, chat, asked, status, raised):
    server.error = asked
    for ask in (respond, chat):
        with pytest.raises(raised) as caught:
            ask()
        assert (caught.value.status_code, caught.value.body["message"]) == (status, "no luck")


def test_a_cut_reply_is_not_taken_for_a_whole_one(server, respond, chat):
    server.reply, server.delivery = Reply("A summary."), "cut"
    for ask in (respond, chat):
        with pytest.raises((openai.APIConnectionError, httpx2.RemoteProtocolError)):
            ask()
