"""lab compare, lab bisect and lab cache."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from lab import cli, plugins
from lab.agents.agent import Release
from lab.agents.reference import Reference
from lab.errors import LabError
from lab.runner import bisect

VERSIONS = [f"1.0.{number}" for number in range(9)]


class Forgetful(Reference):
    """1.0.4 cannot be installed, and from 1.0.6 on a tool's result is cut to nothing."""

    name = package = "forgetful"

    def install(self, version, platform):
        if version == "1.0.4":
            raise LabError("it was withdrawn")
        return Release(version, settings={"output_characters": 2} if version >= "1.0.6" else {})


@pytest.fixture
def lab(tmp_path, monkeypatch):
    load = plugins.load
    monkeypatch.setattr(plugins, "load", lambda group, name: Forgetful() if name == "forgetful" else load(group, name))
    monkeypatch.setattr(bisect, "between", lambda _, first, last: [v for v in VERSIONS if first <= v <= last])
    monkeypatch.chdir(tmp_path)

    def lab(line):
        done = CliRunner().invoke(cli.lab, line.split(), standalone_mode=False, catch_exceptions=False)
        return done.return_value, [*map(json.loads, done.stdout.splitlines())] if "--json" in line else done.stdout

    return lab


def test_compare_shows_the_lost_evidence_the_setting_and_the_stand_in(lab, tmp_path):
    sides = "--agent forgetful@1.0.5 --agent forgetful@1.0.6"
    status, shown = lab(f"compare killed-batch {sides} --fail-on worse --markdown pr.md")
    assert status == 1
    for text in (shown, (tmp_path / "pr.md").read_text().replace("\\", "")):
        for words in ("worse", "kill: present → absent", "- A1 ok", "output_characters=2", "stand-in"):
            assert words in text


def test_stored_runs_are_compared_and_one_that_is_not_whole_does_not_pass(lab, tmp_path):
    lab("run killed-batch clean-finish --model credulous --out old")
    lab("run killed-batch clean-finish --repeat 2 --out new")
    status, lines = lab("compare old new --json --fail-on worse")
    assert [(line["scenario"], line["changed"]) for line in lines] == [("clean-finish", False), ("killed-batch", True)]
    assert status == 0
    shutil.rmtree(next(tmp_path.glob("new/clean-finish*")))
    assert lab("compare old new --fail-on worse")[0] == 2


def test_a_comparison_that_cannot_start_leaves_no_earlier_markdown(lab, tmp_path):
    (tmp_path / "pr.md").write_text("passed")
    with pytest.raises(LabError, match="withdrawn"):
        lab("compare killed-batch --agent forgetful@1.0.3 --agent forgetful@1.0.4 --markdown pr.md")
    assert "did not finish" in (tmp_path / "pr.md").read_text()


def test_bisect_steps_around_a_release_that_cannot_be_installed_and_replays_the_boundary(lab):
    _, (*steps, last) = lab("bisect killed-batch --agent forgetful --from 1.0.0 --to 1.0.8 --json")
    assert (last["last_before"], last["first_after"], list(last["skipped"])) == ("1.0.5", "1.0.6", ["1.0.4"])
    assert len({step["record"] for step in steps if step["version"] == "1.0.6"}) == 2


def test_bisect_says_when_the_ends_agree(lab):
    status, shown = lab("bisect killed-batch --agent forgetful --from 1.0.0 --to 1.0.5")
    assert (status, "have the same outcome" in shown, "stand-in" in shown) == (0, True, True)


def test_prune_takes_what_meets_every_condition_and_spares_what_another_lab_holds(lab, tmp_path, monkeypatch):
    monkeypatch.setenv("LAB_CACHE", str(tmp_path / "cache"))
    pinned = plugins.load("agents", "codex").pinned
    for version in ("0.9.0", "0.10.0", "0.11.0", pinned):
        (folder := tmp_path / f"cache/agents/@openai+codex@{version}-linux-x64").mkdir(parents=True)
        (folder / "program").write_text("12345")
        os.utime(folder, (0, 0))
    script = """
from lab.agents.releases import Platform, install_npm
print(install_npm("@openai/codex", "0.10.0", Platform("linux", "x64", "3.11")), flush=True)
input()
"""

    def left():
        return [(line["version"], line["bytes"]) for line in lab("cache --json")[1]]

    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        assert "Would remove 2 releases" in lab("cache prune --unpinned --dry-run")[1]
        assert "Removed 1 release" in lab("cache prune codex@0.9.0")[1]
        assert [line["in_use"] for line in lab("cache prune --unpinned --json")[1]] == [True, False]
        other.communicate(b"\n")
    assert left() == [("0.10.0", 5), (pinned, 5)]
    lab("cache prune --unused 30")
    assert left() == [("0.10.0", 5)]


@pytest.mark.bubblewrap
@pytest.mark.npm
def test_a_real_release_that_called_a_kill_a_timeout_is_told_from_the_next(lab):
    status, [line] = lab("compare outside-kill --agent claude-code@2.1.211 --agent claude-code@2.1.212 --json")
    assert (status, line["direction"]) == (0, "better")
    assert [(each["before"], each["after"]) for each in line["changes"]] == [("mislabelled", "present")]
    assert "timed out" in line["sent"]["hunks"][0]["removed"][0]
    assert "CLAUDE_CODE_AUTO_COMPACT_WINDOW" in line["after"]["settings"]["claude-code"]


@pytest.mark.bubblewrap
@pytest.mark.npm
@pytest.mark.parametrize("agent", ["claude-code@2.1.69", "codex@0.63.0"])
def test_an_early_release_plays_the_incident(play, agent):
    assert play("killed-batch", agent).verdict == "faithful"
