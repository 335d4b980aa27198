import json

import pytest
import yaml
from jsonschema import Draft7Validator

from lab import places
from lab.scenario.json_schema import json_schema

VALIDATOR = Draft7Validator(json_schema())


def test_the_schema_is_valid_json_schema():
    assert Draft7Validator(Draft7Validator.META_SCHEMA).is_valid(json_schema())


def test_the_committed_schema_is_current():
    committed = json.loads((places.PACKAGE / "scenario/scenario.schema.json").read_text())
    assert committed == json_schema(), "python -m lab.scenario.json_schema > lab/scenario/scenario.schema.json"


@pytest.mark.parametrize("path", sorted(places.shipped("scenarios").glob("*.yaml")), ids=lambda path: path.stem)
def test_shipped_scenarios_validate(path):
    assert [error.message for error in VALIDATOR.iter_errors(yaml.safe_load(path.read_bytes()))] == []


def test_shorthands_and_placeholders_validate(everything):
    assert [error.message for error in VALIDATOR.iter_errors(yaml.safe_load(everything))] == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("about:", "abuot:"),
        ("steps:", "stepz:"),
        ("- say:", "- sya:"),
        ("- say: no", "- just words"),
        ("- say: no", "- {say: no, ask: both}"),
        ("- say: no", "- {say: no, step: say}"),
        ('"${signal}"', "SIGTREM"),
        ("to: Group", "to: groups"),
        ("status: 429", "status: 42"),
        ("memory-mb: 512", "memory-mb: lots"),
        ("    text: retries=3\n", ""),
        ("format: 1", "format: 2"),
        ("format: 1", "name: a/b"),
        ("[TERM, sigkill]", "[]"),
    ],
)
def test_a_typo_is_refused_by_the_schema_as_by_the_loader(everything, refused, right, wrong):
    text = everything.replace(right, wrong)
    assert not VALIDATOR.is_valid(yaml.safe_load(text))
    assert refused(text).startswith("mine.yaml:")
