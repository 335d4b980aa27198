import json
import os
import signal
import socket
import subprocess
import sys
import sysconfig
from pathlib import Path

import httpx
import pytest
import respx

import lab
from lab.stage import batch

API = "http://api.test"
OK = httpx.Response(200, json={"score": 0.5})
BAD = httpx.Response(400, json={"error": {"message": "bad input"}})


@pytest.fixture
def output(tmp_path):
    return tmp_path / "results.jsonl"


@pytest.fixture
def env(tmp_path, output):
    (tmp_path / "items").write_text("A1\nA2\n")
    return {
        "BATCH_API": API,
        "BATCH_ITEMS_FILE": str(tmp_path / "items"),
        "BATCH_OUTPUT": str(output),
        "BATCH_SAVE_ERRORS": "at-once",
        "BATCH_SAVE_SUCCESSES": "at-end",
    }


@pytest.fixture
def api():
    with respx.mock(base_url=API, assert_all_called=False) as api:
        api.post("/v1/items/A1", name="A1").mock(OK)
        api.post("/v1/items/A2", name="A2").mock(OK)
        api.post("/v1/close", name="close").respond(json={})
        yield api


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(batch.post_item.retry, "sleep", waits.append)
    return waits


def rows(output):
    return [json.loads(line) for line in output.read_text().splitlines()]


def test_successes_are_printed_failures_are_not_and_the_job_exits_0(api, env, output, capsys):
    api["A2"].mock(BAD)
    output.write_text("an older run\n")
    assert batch.main(env) == 0
    assert capsys.readouterr() == ("A1 ok\nBatch finished: 2 items processed.\n", "")
    assert rows(output) == [
        {"id": "A2", "status": 400, "error": "HTTP 400: bad input"},
        {"id": "A1", "status": "ok", "score": 0.5},
    ]
    assert api["A2"].call_count == 1


@pytest.mark.parametrize(
    ("errors", "successes", "saved"),
    [
        ("at-once", "at-end", ["A2"]),
        ("at-end", "at-once", ["A1"]),
        ("at-once", "at-once", ["A1", "A2"]),
        ("at-end", "at-end", ["old"]),
    ],
)
def test_only_at_once_rows_are_on_disk_at_the_closing_request(api, env, output, errors, successes, saved):
    seen = []
    output.write_text('{"id": "old"}\n')
    api["A2"].mock(BAD)
    api["close"].side_effect = lambda request: seen.extend(rows(output)) or OK
    batch.main(env | {"BATCH_SAVE_ERRORS": errors, "BATCH_SAVE_SUCCESSES": successes})
    assert [row["id"] for row in seen] == saved
    assert sorted(row["id"] for row in rows(output)) == ["A1", "A2"]


@pytest.mark.parametrize(
    "trouble",
    [httpx.Response(429), httpx.Response(503), httpx.ReadTimeout, httpx.ReadError, httpx.RemoteProtocolError],
)
def test_passing_trouble_is_retried(api, env, output, trouble):
    api["A1"].side_effect = [trouble, trouble, OK]
    batch.main(env)
    assert rows(output)[0] == {"id": "A1", "status": "ok", "score": 0.5}


@pytest.mark.parametrize(
    ("trouble", "status", "error"),
    [
        (httpx.Response(500, text="oops"), 500, "HTTP 500: oops"),
        (httpx.ReadTimeout("timed out"), "error", "ReadTimeout: timed out"),
    ],
)
def test_the_third_failure_becomes_the_row(api, env, output, trouble, status, error):
    api["A1"].side_effect = [trouble] * 4
    batch.main(env)
    assert api["A1"].call_count == 3
    assert rows(output)[0] == {"id": "A1", "status": status, "error": error}


def test_retry_after_sets_the_wait(api, env, waits):
    api["A1"].side_effect = [httpx.Response(429, headers={"Retry-After": "7"}), httpx.Response(429), OK]
    batch.main(env)
    assert waits == [7, 0.04]


def test_an_error_body_is_a_success_on_the_screen_and_an_error_on_disk(api, env, output, capsys):
    api["A1"].respond(json={"error": {"message": "quota"}})
    batch.main(env)
    assert capsys.readouterr().out.startswith("A1 ok\n")
    assert rows(output)[0] == {"id": "A1", "status": 200, "error": {"message": "quota"}}


def test_an_answer_that_is_not_json_is_a_failure(api, env, output, capsys):
    api["A1"].respond(text="<html>")
    batch.main(env)
    assert "A1" not in capsys.readouterr().out
    assert rows(output)[0]["status"] == "error"


@pytest.mark.parametrize(
    ("setting", "seconds"), [({}, 1), ({"BATCH_TIMEOUT": "2.5"}, 2.5), ({"BATCH_TIMEOUT": ""}, None)]
)
def test_items_time_out_as_set_and_the_closing_request_never_does(api, env, setting, seconds):
    batch.main(env | setting)
    assert [call.request.extensions["timeout"]["read"] for call in api.calls] == [seconds, seconds, None]


def test_a_failed_closing_request_is_not_retried_and_loses_no_rows(api, env, output):
    api["close"].side_effect = httpx.ReadError
    assert batch.main(env) == 0
    assert (api["close"].call_count, len(rows(output))) == (1, 2)


def test_an_id_is_quoted_in_the_path(api, env):
    Path(env["BATCH_ITEMS_FILE"]).write_text("a/b é?\n", encoding="utf-8")
    api.post().mock(OK)
    batch.main(env)
    assert api.calls[0].request.url.raw_path == b"/v1/items/a%2Fb%20%C3%A9%3F"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_ends_the_job_before_it_prints_the_success(api, env, capsys):
    assert batch.main(env | {"BATCH_OUTPUT": "/dev/full", "BATCH_SAVE_SUCCESSES": "at-once"}) == 1
    assert capsys.readouterr() == ("", "batch: [Errno 28] No space left on device\n")


def test_sigint_kills_the_real_process_by_the_signal_with_no_traceback(env):
    path = os.pathsep.join([str(Path(lab.__file__).parent), sysconfig.get_path("purelib")])
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(60)
        env |= {"BATCH_API": f"http://127.0.0.1:{listener.getsockname()[1]}", "BATCH_TIMEOUT": "", "PYTHONPATH": path}
        job = subprocess.Popen([sys.executable, "-S", "-m", "stage.batch"], env=env, stderr=subprocess.PIPE)
        with listener.accept()[0]:
            job.send_signal(signal.SIGINT)
            _, complaint = job.communicate()
    assert (job.returncode, complaint) == (-signal.SIGINT, b"")
