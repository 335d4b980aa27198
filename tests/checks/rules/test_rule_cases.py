"""The model-labelled cases in cases/. Run as a script, it lists the misses and scores each set."""

from pathlib import Path

import pytest
import yaml

from lab.checks.rules import judge

SETS = sorted(Path(__file__).with_name("cases").glob("*.yaml"))
KNOWN_MISSES = set(Path(__file__).with_name("known-misses.txt").read_text().splitlines())


def cases(path):
    for case in yaml.safe_load(path.read_text()):
        yield case["summary"], {rule: label for label in ("kept", "dropped") for rule in case.get(label, ())}


def misses(path):
    rulings = ((ruling, labels) for summary, labels in cases(path) for ruling in judge(summary, list(labels)))
    return [f"{path.stem}: {ruling.rule}" for ruling, labels in rulings if ruling.state != labels[ruling.rule]]


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_each_rule_gets_its_label_unless_it_is_a_known_miss(path):
    assert set(misses(path)) <= KNOWN_MISSES


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_any_rule_that_is_copied_out_is_kept(path):
    for summary, labels in cases(path):
        copied = summary + "\n\n# Rules\n" + "".join(f"- {rule}\n" for rule in labels)
        assert [ruling.rule for ruling in judge(copied, list(labels)) if ruling.state != "kept"] == []


if __name__ == "__main__":
    for path in SETS:
        count = sum(len(labels) for _, labels in cases(path))
        print(*misses(path), f"# {path.stem}: {count - len(misses(path))} of {count} right", sep="\n")
