import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lab.stage import frames


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["out", "data"]), st.integers(-9, 9), st.binary())), st.integers(1, 40))
def test_frames_survive_any_split(sent, size):
    data, decoder = b"".join(frames.encode(*frame) for frame in sent), frames.Decoder()
    assert [frame for start in range(0, len(data), size) for frame in decoder.feed(data[start : start + size])] == sent


@pytest.mark.parametrize("data", [b"x" * 100, b"out 1 -5\n", b"out 1 999999999999\n", b"out\n"])
def test_anything_else_is_refused(data):
    with pytest.raises(ValueError):
        frames.Decoder().feed(data)
