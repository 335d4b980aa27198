import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from lab.scenario.catalogue import find

FOLDER = Path(__file__).parents[1] / "examples/github-actions"
each_workflow = pytest.mark.parametrize(
    "workflow", [FOLDER / "nightly.yml", FOLDER / "upgrade-gate.yml"], ids=os.path.basename
)


@each_workflow
def test_an_example_workflow_passes_actionlint(workflow):
    if not shutil.which("actionlint"):
        (pytest.fail if os.environ.get("LAB_TESTS_REQUIRE") == "1" else pytest.skip)("actionlint is not on PATH")
    done = subprocess.run(["actionlint", workflow], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@each_workflow
def test_an_example_workflow_names_scenarios_that_are_shipped(workflow):
    assert find(yaml.safe_load(workflow.read_text())["env"]["SCENARIOS"].split())


@pytest.mark.parametrize(("base", "old"), [(".agent-version", "1.0.0"), ("another-file", "2.0.0")])
def test_the_gate_reads_the_old_pin_from_the_base_if_it_has_one(tmp_path, base, old):
    steps = yaml.safe_load((FOLDER / "upgrade-gate.yml").read_text())["jobs"]["compare"]["steps"]
    commit = "git add . && git -c user.name=a -c user.email=a@example.com commit -qm pin"
    history = f"git init -q\necho 1.0.0 > {base}\n{commit}\necho 2.0.0 > $PIN\n{commit}\n"
    env = {"PATH": os.environ["PATH"], "PIN": ".agent-version", "GITHUB_OUTPUT": "output"}
    subprocess.run(["bash", "-ec", history + steps[1]["run"]], cwd=tmp_path, env=env, check=True)
    assert (tmp_path / "output").read_text() == f"old={old}\nnew=2.0.0\n"
