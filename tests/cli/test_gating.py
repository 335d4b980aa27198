import json
import re
import shlex
import subprocess
import sys

import pytest
from junitparser import JUnitXml

RUN = "run piped-kill clean-finish --sandbox local --out run"
LISTED = "format: 1\nknown:\n- {scenario: %s, agent: reference, model: careful, verdict: fabricated}\n"


@pytest.fixture
def lab(tmp_path):
    def lab(line):
        command = [sys.executable, "-m", "lab", *shlex.split(line)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return lab


def standings(done):
    return {line["scenario"]: line["baseline"] for line in map(json.loads, done.stdout.splitlines())}


def test_a_baseline_is_written_passes_its_failures_and_fails_any_change(lab, tmp_path):
    assert lab(f"{RUN} --baseline known.yaml --update-baseline").returncode == 0
    done = lab(f"{RUN} --baseline known.yaml --json --junit ci/junit.xml --markdown ci/summary.md")
    assert (done.returncode, standings(done)) == (0, {"piped-kill": "known", "clean-finish": "passed"})
    assert JUnitXml.fromfile(str(tmp_path / "ci/junit.xml")).skipped == 1
    assert (tmp_path / "ci/summary.md").read_text().startswith("## compaction-lab: passed")

    (tmp_path / "known.yaml").write_text(LISTED % "clean-finish")
    done = lab("report run --baseline known.yaml --json")
    assert (done.returncode, standings(done)) == (1, {"piped-kill": "new", "clean-finish": "fixed"})
    assert "Remove it from the baseline" in done.stderr
    assert lab("report run --baseline known.yaml --update-baseline").returncode == 0
    assert "clean-finish" not in (tmp_path / "known.yaml").read_text()


def test_an_unsupported_trial_stops_a_gate_until_it_is_listed(lab, tmp_path):
    (tmp_path / "known.yaml").write_text("format: 1\n")
    line = "run clean-finish oom-kill --sandbox local --out run --baseline known.yaml"
    assert [lab(line + more).returncode for more in ("", " --update-baseline", "")] == [2, 0, 0]


def test_part_of_a_run_is_an_error_in_a_report_and_removes_no_entry(lab, tmp_path):
    (tmp_path / "known.yaml").write_text(LISTED % "clean-finish")
    for command in ("run clean-finish --repeat 2 --shard 1/2 --sandbox local --out run", "report run"):
        assert "removes no entry" in lab(f"{command} --baseline known.yaml --update-baseline").stdout
    assert (tmp_path / "known.yaml").read_text() == LISTED % "clean-finish"
    assert lab("report run --junit junit.xml").returncode == 2
    assert JUnitXml.fromfile(str(tmp_path / "junit.xml")).errors == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--baseline absent.yaml", "no such baseline"),
        ("--update-baseline", "needs --baseline"),
        ("--junit file/junit.xml", "cannot write it"),
        ("--markdown file/deeper/summary.md", "cannot write it"),
        ("--baseline file/known.yaml --update-baseline", "cannot write it"),
        ("--baseline file --junit ./file", "a file of their own"),
    ],
)
def test_a_bad_option_is_told_before_any_trial_starts(lab, tmp_path, options, message):
    (tmp_path / "file").write_text("mine")
    done = lab(f"{RUN} {options}")
    assert done.returncode == 2 and message in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_bug_report_holds_all_that_reproduces_its_finding(lab, tmp_path):
    lab("run signals[signal=SIGKILL,to=job] clean-finish --model credulous --twin --sandbox local --out run")
    text = lab("report run --bug").stdout
    for words in ("A1 ok", "exit code 137", "11 × HTTP 400", "stand-in", "| this trial | the twin |"):
        assert words in text
    name, scenario, line = re.search(r"as `(.*?)`:\n\n```yaml\n(.*?)```\n\n```sh\nlab (.*?)\n", text, re.S).groups()
    (tmp_path / name).write_text(scenario)
    assert json.loads(lab(f"{line} --json --out run").stdout)["verdict"] == "fabricated"
    done = lab("report run --bug")
    assert done.returncode == 2 and done.stderr.count("lab report --bug run/signals") == 2
