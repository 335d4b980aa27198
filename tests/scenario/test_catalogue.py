import subprocess
import sys
from pathlib import Path

import pytest

from lab import places
from lab.errors import LabError
from lab.scenario.catalogue import find, shipped

STEPS = "steps: [user: Go, ask: Well]\n"


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Saves files below the current folder, in which catalogue/ stands for the shipped scenarios."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(places, "shipped", lambda folder: tmp_path / "catalogue")

    def write(name: str, text: str = STEPS) -> None:
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)

    write("catalogue/killed-batch.yaml")
    return write


def test_a_scenario_is_a_file_a_folder_or_a_shipped_name(save, tmp_path):
    for name in ("one.yaml", "many/b.yml", "many/a.YAML", "many/._a.yaml", "many/notes.txt"):
        save(name)
    found = find(["one.yaml", "many", "Killed_Batch"])
    assert [(source.scenario.name, source.reference, source.folder) for source in found] == [
        ("one", "one.yaml", tmp_path),
        ("a", "many/a.YAML", tmp_path / "many"),
        ("b", "many/b.yml", tmp_path / "many"),
        ("killed-batch", "killed-batch", tmp_path / "catalogue"),
    ]


def test_a_shipped_combination_is_found_by_its_name(save):
    save("catalogue/asks.yaml", "matrix: {q: [a, b]}\nsteps: [user: Go, ask: '${q}']")
    assert [source.reference for source in shipped()] == ["asks[q=a]", "asks[q=b]", "killed-batch"]
    assert find(["asks[q=b]"]) == [shipped()[1]]


def test_a_folder_of_results_does_not_hide_the_shipped_scenario_of_its_name(save):
    save("killed-batch/record.json")
    assert find(["killed-batch"]) == shipped()


def test_a_files_name_is_made_fit_to_be_the_scenarios(save):
    save("my test (2).yaml")
    assert find(["my test (2).yaml"])[0].scenario.name == "my-test-2"


def test_the_same_scenario_named_twice_is_found_once(save):
    assert len(find(["killed-batch", "catalogue", "./catalogue/killed-batch.yaml"])) == 1


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("kiled-batch", "Did you mean killed-batch?"),
        ("many/mine", "Did you mean many/mine.yaml?"),
        ("zzz", "`lab list` shows the shipped ones."),
        ("", "no file, folder or shipped scenario"),
        ("x" * 5000, "no file, folder or shipped scenario"),
        ("empty", "holds no .yaml or .yml file"),
        ("試験.yaml", 'missing key "name"'),
    ],
    ids=lambda value: value[:20],
)
def test_an_argument_that_gives_no_scenario_gets_advice(save, argument, message):
    for name in ("many/mine.yaml", "empty/notes.txt", "試験.yaml"):
        save(name)
    with pytest.raises(LabError) as caught:
        find([argument])
    assert message in str(caught.value)


def test_two_different_scenarios_cannot_share_a_name(save):
    save("mine.yaml", STEPS + "name: killed-batch\nabout: Mine.")
    with pytest.raises(LabError, match=r'killed-batch and mine\.yaml are different scenarios named "killed-batch"'):
        find(["killed-batch", "mine.yaml"])


def test_the_mistakes_of_all_arguments_are_reported_together(save):
    save("a.yaml", STEPS + "abuot: x")
    save("b.yaml", "")
    with pytest.raises(LabError) as caught:
        find(["zzz", "a.yaml", "killed-batch", "b.yaml", "a.yaml"])
    assert [line.split()[0] for line in str(caught.value).splitlines()] == ["no", "a.yaml:2:1:", "b.yaml:1:1:"]


def test_every_shipped_scenario_loads_and_is_named_as_it_is_found():
    assert {source.scenario.name for source in shipped()} == {source.reference for source in shipped()} != set()


def test_loading_a_sound_scenario_imports_nothing_that_only_mistakes_need(save):
    code = "import sys; from lab.scenario.catalogue import find; find(sys.argv[1:]); print(*sys.modules)"
    sample = "catalogue/killed-batch.yaml"
    modules = subprocess.run([sys.executable, "-c", code, sample], capture_output=True, text=True, check=True).stdout
    assert {"difflib", "lab.faults"}.isdisjoint(modules.split())
