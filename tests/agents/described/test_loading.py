from pathlib import Path

import pytest

from lab.agents.described import placeholders
from lab.errors import LabError
from lab.models.choice import choose
from lab.runner.plan import named, plans
from lab.scenario.catalogue import find

MISTAKES = [
    ({"dialekt": "chat"}, '10:1: unknown key "dialekt". Did you mean dialect?'),
    ({"dialect": "antropic"}, '2:10: unknown dialect "antropic". Did you mean anthropic?'),
    ({"shell": None}, '1:1: missing key "shell".'),
    ({"start": ["-p", "{promt}"]}, '3:13: unknown placeholder "promt". Did you mean prompt?'),
    ({"start": ["-p"]}, "3:1: start must hold {prompt}."),
    ({"start": "toy -p {prompt}"}, "3:8: start is a list of arguments, and no shell splits it."),
    ({"files": {"~/toy.json": "{limit}"}}, "1:1: nothing points the agent at the lab."),
    ({"files": {"../toy.json": "{api} {limit}"}}, '5:9: the path "../toy.json" must stay inside its folder'),
    ({"settings": {"limit": 1, "spare": 2}}, "6:22: nothing uses this setting."),
    ({"summary": {}}, "8:1: summary needs prompt, system or headers"),
    ({"session_id": "id: .*"}, "10:13: session_id needs one group"),
    ({"install": {"folder": "..", "program": "toy.py"}}, "1:19: folder must be"),
    ({"install": {"folder": "src", "program": "tyo.py"}}, '1:33: unknown file "tyo.py". Did you mean toy.py?'),
    ({"install": {"npm": "a", "pypi": "a"}}, "1:1: install takes exactly one of npm, pypi and folder."),
    ({"install": {"npm": "toy"}}, '1:1: missing key "version".'),
    ({"install": {"pypi": "toy.whl", "version": 1}}, '1:17: "toy.whl" is not a PyPI package.'),
]


@pytest.mark.parametrize(("changes", "message"), MISTAKES)
def test_a_mistake_is_shown_with_its_place(describe, changes, message):
    path = describe(**changes)
    with pytest.raises(LabError) as caught:
        named(path)
    assert str(caught.value).startswith(f"{path}:{message}")


def test_a_release_follows_the_files_name_even_if_its_path_holds_an_at_sign(describe, tmp_path):
    (tmp_path / "@me").mkdir()
    path = Path(describe(install={"npm": "toy", "version": "1.0.0"})).rename(tmp_path / "@me/toy.yaml")
    assert [named(text)[1] for text in (str(path), f"{path}@2.0.0")] == ["1.0.0", "2.0.0"]


def test_a_value_is_filled_in_once_and_cannot_break_json():
    filled = placeholders.text({"say": "{{prompt}} {prompt}", "n": "{n}"}, {"prompt": '" {n}', "n": 1})
    assert filled == r'{"say": "{prompt} \" {n}", "n": 1}'


def test_two_agents_cannot_share_a_name(describe):
    with pytest.raises(LabError, match='two different agents are named "reference"'):
        plans(find(["killed-batch"]), ["reference", describe(name="reference")], [choose("careful")], "local")


@pytest.mark.parametrize("to", ["../toy.agent.yaml", "{outside}", "link.yaml@1.0.0", "absent.yaml"])
def test_a_handoff_reaches_no_description_outside_the_scenarios_folder(describe, tmp_path, to):
    (folder := tmp_path / "scenarios").mkdir()
    (folder / "link.yaml").symlink_to(outside := describe())
    (folder / "mine.yaml").write_text(f"steps:\n- user: Hi\n- handoff: Go on\n  to: {to.format(outside=outside)}\n")
    with pytest.raises(LabError, match=r"mine\.yaml:4:7: "):
        plans(find([str(folder / "mine.yaml")]), ["reference"], [choose("careful")], "local")
