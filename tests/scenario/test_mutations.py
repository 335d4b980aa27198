"""Whatever is done to a valid file, the loader gives scenarios or positioned mistakes."""

import re

import msgspec
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lab.errors import LabError
from lab.scenario.schema import Scenario

QUICK = settings(
    max_examples=200,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
POSITIONED = re.compile(r"mine\.yaml:[1-9]\d*:[1-9]\d*: \S.*|mine\.yaml: there are more mistakes.*")

MARKS = [*"[]{}:,-?#&*!|>'\"%@\t\n\r\0 ", "${signal}", "<<: ", "*limited", "---\n", "..", "!!set ", "\\ud800", "\ufeff"]
WORDS = ["", "run", "job", "items", "fault", "files", "matrix", "step", "${signal}", "1..3", "../a", "(", "9" * 5000]
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.dates() | st.text() | st.sampled_from(WORDS)
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner), max_leaves=4
)


def assert_loads_or_is_explained(sources, data: bytes) -> None:
    try:
        found = sources(data)
    except LabError as error:
        assert all(POSITIONED.fullmatch(line) for line in str(error).split("\n"))
    else:
        assert found
        for source in found:  # as it travels to the sandbox
            assert msgspec.json.decode(msgspec.json.encode(source.scenario), type=Scenario) == source.scenario


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from slots(value[key])


@QUICK
@given(st.data())
def test_any_change_to_the_bytes_loads_or_is_explained(sources, everything, data):
    text = everything.encode()
    for _ in range(data.draw(st.integers(1, 3))):
        start, cut = data.draw(st.sampled_from(range(len(text)))), data.draw(st.integers(0, 12))
        inserted = data.draw(st.sampled_from(MARKS).map(str.encode) | st.binary(max_size=3))
        text = text[:start] + inserted + text[start + cut :]
    assert_loads_or_is_explained(sources, text)


@QUICK
@given(st.data())
def test_any_change_to_a_value_loads_or_is_explained(sources, everything, data):
    document = yaml.safe_load(everything)
    places = list(slots(document))
    parent, key = places[data.draw(st.sampled_from(range(len(places))))]
    if data.draw(st.integers(0, 4)):
        parent[key] = data.draw(VALUES)
    else:
        del parent[key]
    assert_loads_or_is_explained(sources, yaml.safe_dump(document, sort_keys=False).encode())
