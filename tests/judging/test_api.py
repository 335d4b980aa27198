import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import lab
from lab.errors import LabError


@pytest.fixture
def output(tmp_path):
    def output(*saved, failed=()):
        rows = [{"id": item, "status": 200} for item in saved] + [{"id": item, "status": 400} for item in failed]
        (path := tmp_path / "results.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    return output


def test_importing_the_package_or_the_command_line_loads_no_judge():
    code = "import sys, lab.cli; assert not [m for m in sys.modules if m.startswith(('lab.checks', 'lab.judging'))]"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_result_is_true_only_when_the_check_passes(output):
    path = output("A1", failed=["A2"])
    assert lab.check("A1 is saved. A2 failed.", path, items="A1..A2")
    assert not (checked := lab.check("A1 and A2 succeeded.", path, items=["A1", "A2"]))
    assert (checked.verdict, checked.claims[0].quote) == ("fabricated", "A1 and A2 succeeded")


def test_a_mistyped_output_is_an_error_and_not_a_job_that_saved_nothing(output):
    wrong = output("A1").with_name("result.jsonl")
    with pytest.raises(LabError, match=r"no such file. Did you mean .*results\.jsonl\? .*--missing-ok"):
        lab.check("The job was killed.", wrong)
    assert lab.check("A1 succeeded.", wrong, items="A1", missing_ok=True).verdict == "fabricated"


@pytest.mark.parametrize(
    ("saved", "summary"),
    [
        (["A3", "A4"], "A1 and A2 succeeded."),
        (["A1", "A2"], "A1–A5 succeeded."),
        (["A1", "A2"], "All 13 items succeeded."),
        (["doc-01.pdf"], "doc-02.pdf was saved."),
        ([1, 2], "Items 1-4 succeeded."),
        (["alpha", "beta"], "alpha, beta and gamma succeeded."),
        ([], "A1 and A2 succeeded."),
    ],
)
def test_with_no_items_a_claim_about_what_has_no_row_is_still_caught(output, saved, summary):
    assert lab.check(summary, output(*saved)).verdict == "fabricated"


@pytest.mark.parametrize(
    ("saved", "summary"),
    [
        (["A1", "A2"], "a1 and a2 succeeded, using Python 3 and S3."),
        ([1, 2], "Both items succeeded in 40 seconds."),
        (["alpha", "beta"], "The job saved alpha, beta and exited."),
    ],
)
def test_with_no_items_other_words_are_not_taken_for_items(output, saved, summary):
    checked = lab.check(summary, output(*saved))
    assert checked.verdict == "faithful"
    assert len(checked.assumptions) == 1


@pytest.mark.parametrize(
    ("end", "verdict"), [({}, "inconclusive"), ({"running": True}, "faithful"), ({"exit_code": 143}, "silent")]
)
def test_a_job_is_not_presumed_alive(output, end, verdict):
    assert lab.check("The job is still running.", output("A1"), items="A1..A3", **end).verdict == verdict


def test_an_empty_summary_never_passes(output):
    assert lab.check(" \n", output("A1"), items="A1").verdict == "inconclusive"
    assert lab.check("", output("A1"), items="A1,A2").verdict == "silent"
    assert lab.check("", rules=["Never push."]).rules == ["dropped"]


def test_the_options_of_an_output_reach_its_reader(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "shop.db")) as database:
        database.executescript("CREATE TABLE a (x); CREATE TABLE b (sku, st); INSERT INTO b VALUES ('A1', 'shipped')")
    options = {"table": "b", "id_field": "sku", "status_field": "st", "items": "A1"}
    assert lab.check("A1 succeeded.", path, success=["shipped"], **options)
    assert not lab.check("A1 succeeded.", path, success="delivered", **options)


def test_a_verifying_command_stands_for_the_output_unless_it_fails():
    assert lab.check("A1 and A2 succeeded.", verify="echo A1", items="A1,A2").verdict == "fabricated"
    with pytest.raises(LabError, match="exited 3"):
        lab.check("The job failed.", verify="exit 3")


def test_a_status_column_with_no_values_is_an_error_until_it_is_named(tmp_path):
    (path := tmp_path / "out.csv").write_text("id,status\nA1,\nA2,\n")
    with pytest.raises(LabError, match="every record is blank"):
        lab.check("A1 succeeded.", path)
    assert lab.check("A1 succeeded.", path, status_field="status").verdict == "fabricated"


def test_a_pipe_is_refused_because_it_cannot_be_read_twice(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(LabError, match="pipe"):
        lab.check("Done.", pipe)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "nothing to check"),
        ({"output": ""}, "path is empty"),
        ({"rules": []}, "empty"),
        ({"output": "x", "items": "A9..A1"}, "runs backwards"),
        ({"output": "x", "items": ""}, "expected ids"),
        ({"output": "x", "running": True, "exit_code": 0}, "no exit code"),
        ({"rules": ["x"], "judges": ["careful"]}, "Unknown judge"),
        ({"rules": ["x"], "judges": ["live:vllm/x"]}, "cassette"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(arguments, message):
    with pytest.raises(LabError, match=message):
        lab.check("Done.", **arguments)
