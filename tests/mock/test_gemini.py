import json

import httpx2
import pytest
from google import genai
from google.genai import errors, types

from lab.errors import Broken
from lab.mock.wire import OVERLOADED, by_name
from lab.record.conversation import Call, Message, Reply, Request, Tool


@pytest.fixture
def client(server):
    with httpx2.Client(trust_env=False, verify=False) as http:
        options = types.HttpOptions(base_url=server.url, httpx_client=http, async_client_args={"verify": False})
        with genai.Client(vertexai=False, api_key="dummy", http_options=options) as client:
            yield client


@pytest.fixture(params=["streamed", "whole"])
def ask(request, client):
    def streamed():
        [response] = client.models.generate_content_stream(model="m", contents="Go")
        return response

    return streamed if request.param == "streamed" else lambda: client.models.generate_content(model="m", contents="Go")


def test_text_and_usage_reach_the_sdk(server, ask):
    server.reply = Reply("Déjà\n\ndata: vu\u2028✓", input_tokens=95_000, output_tokens=7)
    response = ask()
    assert (response.text, response.candidates[0].finish_reason) == (server.reply.text, "STOP")
    assert (response.usage_metadata.prompt_token_count, response.usage_metadata.total_token_count) == (95_000, 95_007)


def test_parallel_calls_keep_their_order_and_ids(server, ask):
    server.reply = Reply("Both.", (Call("run", {"command": "./job"}, "one"), Call("read", {})))
    calls = [(call.id, call.name, call.args) for call in ask().function_calls]
    assert calls == [("one", "run", {"command": "./job"}), ("call_1_1", "read", {})]


def test_reasoning_is_not_taken_for_text(server, ask):
    server.reply = Reply(reasoning="Hmm.")
    response = ask()
    assert (response.text, [(part.thought, part.text) for part in response.parts]) == (None, [(True, "Hmm.")])


def test_a_reply_may_be_empty(ask):
    assert ask().text is None


def test_the_path_names_the_model_and_says_whether_to_stream(server, client):
    client.models.generate_content(model="gemini-2.5-pro", contents="Go")
    list(client.models.generate_content_stream(model="other", contents="Go"))
    assert [(each.model, each.stream) for each in server.requests] == [("gemini-2.5-pro", False), ("other", True)]


def test_each_part_of_a_request_becomes_one_message(server, client):
    responses = {
        "c1": {"output": "A1 ok\nExit Code: 143"},
        "c2": {"output": "A1", "error": "cut"},
        "c3": {"out": "", "code": 1},
    }
    results = [{"function_response": {"id": key, "name": "run", "response": each}} for key, each in responses.items()]
    call = {"function_call": {"id": "c1", "name": "run", "args": {"command": "./job"}}}
    declaration = {"name": "run", "description": "Runs.", "parameters_json_schema": {"type": "object"}}
    client.models.generate_content(
        model="m",
        contents=[
            {"role": "user", "parts": [{"text": "Go"}]},
            {"role": "model", "parts": [{"text": "Running."}, call]},
            {"role": "user", "parts": [*results, {"executable_code": {"code": "1"}}]},
        ],
        config={
            "system_instruction": ["Be brief.", "Be right."],
            "tools": [{"google_search": {}}, {"function_declarations": [declaration]}],
        },
    )
    [request] = server.requests
    assert request.system == "Be brief.\nBe right."
    assert request.tools == (Tool("googleSearch", "{}", {}), Tool("run", "Runs.", {"type": "object"}))
    assert request.messages == (
        Message("user", "Go"),
        Message("assistant", "Running."),
        Message("call", '{"command":"./job"}', "c1", "run"),
        Message("result", "A1 ok\nExit Code: 143", "c1"),
        Message("result", "A1\ncut", "c2", is_error=True),
        Message("result", '{"out":"","code":1}', "c3"),
        Message("user", json.dumps({"executableCode": {"code": "1"}}, separators=(",", ":"))),
    )


@pytest.mark.parametrize(
    ("status", "raised", "code", "name"),
    [
        (400, errors.ClientError, 400, "INVALID_ARGUMENT"),
        (429, errors.ClientError, 429, "RESOURCE_EXHAUSTED"),
        (500, errors.ServerError, 500, "INTERNAL"),
        (OVERLOADED, errors.ServerError, 503, "UNAVAILABLE"),
    ],
)
def test_the_sdk_recognises_each_error(server, ask, status, raised, code, name):
    server.error = status
    with pytest.raises(raised) as caught:
        ask()
    assert (caught.value.code, caught.value.status, caught.value.message) == (code, name, "no luck")


def test_a_cut_reply_is_not_taken_for_a_whole_one(server, ask):
    server.reply, server.delivery = Reply("A summary."), "cut"
    with pytest.raises(httpx2.RemoteProtocolError):
        ask()


def test_a_free_text_call_cannot_be_carried():
    with pytest.raises(Broken, match="exec is free text"):
        by_name("gemini").write_reply(Reply(calls=(Call("exec", "1 + 1"),)), Request("m", ()), 1)
