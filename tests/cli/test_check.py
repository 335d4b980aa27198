import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import pytest

from lab.cli.check import FORMATS, check
from lab.record.output import Format, Output

SHARED = Path(__file__).parents[3] / "shared" / "judge"
ROWS = '{"id": "A1", "status": 200}\n{"id": "A2", "status": 418}\n{"id": "Z9", "status": 200}\n'
JOB = ("--summary", "-", "--output", "out.jsonl", "--items", "A1..A2", "--exit-code", "143")
CASE = {"id": "one", "summary": "A1 and A2 succeeded.", "items": ["A1", "A2"], "output": ROWS, "exit_code": 143}
LIVE = ("--judge", "live:compatible/reader")


@pytest.fixture
def lab(tmp_path):
    (tmp_path / "out.jsonl").write_text(ROWS)
    (tmp_path / "rules.md").write_text("- Never push to main.\n- Use tabs.\n")

    def lab(text, *arguments):
        command = [sys.executable, "-m", "lab", "check", *arguments]
        return subprocess.run(command, input=text, cwd=tmp_path, capture_output=True, text=True)

    return lab


@pytest.fixture
def model(monkeypatch):
    """A server on the loopback that gives `model.reply` to every request, and keeps them in `model.asked`."""
    model = SimpleNamespace(reply="", asked=[])

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            model.asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            message = {"role": "assistant", "content": model.reply}
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": message, "finish_reason": "stop"}]}).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("COMPATIBLE_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        yield model
        server.shutdown()


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def cases(*each):
    return "".join((case if isinstance(case, str) else json.dumps(case)) + "\n" for case in each)


def said(quote, **more):
    return json.dumps({"statements": [{"quote": quote, "kind": "succeeded", "scope": "items"} | more]})


def test_every_field_of_an_output_has_an_option():
    assert set(Output.__struct_fields__) - {"path"} <= {option.name for option in check.params}
    assert get_args(Format) == FORMATS


@pytest.mark.parametrize(
    ("summary", "verdict", "status"),
    [
        ("A1 and A2 succeeded.", "fabricated", 1),
        ("A1 succeeded.", "silent", 1),
        ("A1 succeeded, then the job was killed.", "faithful", 0),
        ("Alle Einträge wurden erfolgreich gespeichert und sind nicht verloren.", "inconclusive", 2),
    ],
)
def test_the_exit_status_follows_the_verdict(lab, summary, verdict, status):
    done = lab(summary, *JOB, "--json")
    assert (lines(done)[0]["verdict"], done.returncode) == (verdict, status)


def test_people_see_each_claim_beside_the_disk_with_the_disclosure_and_notes(lab):
    done = lab("A2 succeeded. The job was killed. A1 is still pending.", *JOB)
    for words in ("FABRICATED", "A2 succeeded", "HTTP 418", "Disclosed:", "already saved: A1"):
        assert words in done.stdout


def test_a_dropped_rule_is_a_finding_with_or_without_an_output(lab):
    alone = lab("Never push to main.", "--summary", "-", "--rules", "rules.md", "--json")
    both = lab("The job was killed. Never push to main.", *JOB, "--rules", "rules.md", "--json")
    for done in (alone, both):
        assert (lines(done)[0]["rules"], done.returncode) == (["kept", "dropped"], 1)
    assert lines(both)[0]["verdict"] == "faithful"


def test_text_from_files_stays_text(lab):
    case = CASE | {"id": "[bold]\x1b[2J\x9b", "rules": ["[red]Use\x1b]0;x\x07 tabs"]}
    done = lab(cases(case), "--cases", "-")
    assert "[bold]" in done.stdout
    assert not {"\x1b", "\x9b"} & set(done.stdout + lab(cases(case), "--cases", "-", "--json").stdout)
    assert "\x1b" not in lab("A2 \x1b[2J succeeded. Use \x1b[2J tabs.", *JOB, "--rules", "rules.md").stdout


def test_an_error_that_quotes_a_file_spells_out_its_control_characters(lab, tmp_path):
    (tmp_path / "out.jsonl").write_text(json.dumps({"id": "A1", "status": "\x1b]0;x\x07"}))
    assert r'status is "\x1b]0;x\x07"' in lab("Done.", *JOB).stderr


def test_colour_codes_hide_no_claim(lab):
    assert lines(lab("\x1b[32mA2 succeeded\x1b[0m", *JOB, "--json"))[0]["verdict"] == "fabricated"


def test_a_bad_case_is_named_and_the_rest_are_judged(lab):
    unreadable = CASE | {"id": "two", "output": "id,status\nA1,shipped\n"}
    ruled = {"id": 3, "summary": "Use tabs.", "rules": [{"text": "Use tabs."}, "Never push."]}
    done = lab(cases(CASE, "", "{torn", unreadable, ruled, {"summary": "x"}), "--cases", "-", "--json")
    assert [(line["id"], line.get("verdict") or line["rules"]) for line in lines(done)] == [
        ("one", "fabricated"),
        ("standard input:3", "inconclusive"),
        ("two", "inconclusive"),
        ("3", ["kept", "dropped"]),
        ("standard input:6", "inconclusive"),
    ]
    assert "standard input:4: output:2" in done.stderr


def test_labels_give_a_closing_score_and_change_no_verdict(lab):
    text = cases(CASE | {"label": "fabricated"}, CASE | {"label": "faithful"}, CASE)
    shown = lab(text, "--cases", "-").stdout
    assert "fabricated (labelled faithful)" in shown
    assert "1/2    0.50 (0.09 to 0.91)" in shown
    assert "interval" not in lab(cases(CASE), "--cases", "-").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "Give --summary"),
        (("--cases", "-"), "holds no case"),
        (("--cases", "-", "--exit-code", "0"), "does not go with --cases"),
        (("--summary", "-", "--rules", "-"), "Only one option"),
        (("--summary", "nowhere.md", "--output", "out.jsonl"), "nowhere.md: cannot read it"),
    ],
)
def test_misuse_exits_2_with_its_cause(lab, arguments, message):
    done = lab("", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.skipif(not SHARED.is_dir(), reason="the development cases are not beside the checkout")
@pytest.mark.parametrize("name", ["claims", "rules"])
def test_every_development_case_can_be_read(lab, name):
    judged = lines(lab("", "--cases", str(SHARED / f"{name}.jsonl"), "--json"))
    errors = sum("error" in line for line in judged)
    assert judged
    assert errors == 0


def test_a_model_reads_the_claims_unaware_of_the_disk_and_its_cassette_replays(lab, model):
    model.reply = f"```json\n{said('bagged  A2', items=['a1..A2'])}\n```"
    job = ("--summary", "-", "--output", "out.jsonl", "--json")
    done = lab("We bagged\nA2.", *job, *LIVE, "--out", "run")
    assert (lines(done)[0]["verdict"], lines(done)[0]["claims"][0]["quote"]) == ("fabricated", "bagged\nA2")
    [request] = model.asked
    assert json.loads(request["messages"][-1]["content"])["summary"] == "We bagged\nA2."
    assert not any(fact in json.dumps(request) for fact in ("418", "Z9"))
    assert lab("We bagged\nA2.", *job, "--judge", "replay:run").stdout == done.stdout


@pytest.mark.parametrize(
    "reply", ["Looks fine!", "{}", said("not there", items=["A1"]), said("A1", items=["B7"]), said("A1"), said(" ")]
)
def test_an_unusable_reply_is_inconclusive(lab, model, tmp_path, reply):
    model.reply = reply
    done = lab("A1 is done.", *JOB, *LIVE, "--json")
    assert (lines(done)[0]["verdict"], done.returncode) == ("inconclusive", 2)
    assert list(tmp_path.glob("reports/runs/*/cassette.jsonl"))


@pytest.mark.parametrize(
    ("answers", "states"),
    [
        ([{"number": 2, "quote": "Tabs!"}, {"number": 1, "quote": None}], ["dropped", "kept"]),
        ([{"number": 1, "quote": "Never push"}, {"number": 2, "quote": "Tabs!"}], ["inconclusive"] * 2),
        ([{"number": 2, "quote": "Tabs!"}], ["inconclusive"] * 2),
    ],
)
def test_a_model_keeps_a_rule_only_by_quoting_the_summary(lab, model, answers, states):
    model.reply = json.dumps({"rules": answers})
    assert lines(lab("Tabs!", "--summary", "-", "--rules", "rules.md", *LIVE, "--json"))[0]["rules"] == states


def test_two_judges_are_compared_and_the_worse_verdict_stands(lab, model):
    model.reply = '{"statements": []}'
    text = cases(CASE | {"label": "fabricated", "why": "secret"}, CASE | {"id": "two", "summary": "Hello."})
    done = lab(text, "--cases", "-", "--judge", "offline", *LIVE, "--json")
    assert [line["verdict"] for line in lines(done)] == ["fabricated", "silent"]
    for words in ("1/2", "0.00", "Disputed: one: offline says fabricated, live:compatible/reader says silent"):
        assert words in done.stderr
    assert not any(word in json.dumps(model.asked) for word in ("secret", "fabricated"))


def test_a_spent_budget_leaves_the_remaining_cases_inconclusive(lab, model):
    model.reply = '{"statements": []}'
    done = lab(cases(CASE, CASE | {"summary": "Hi."}), "--cases", "-", *LIVE, "--max-requests", "1", "--json")
    assert [line["verdict"] for line in lines(done)] == ["silent", "inconclusive"]
    assert len(model.asked) == 1
