import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from lab import places
from lab.errors import LabError
from lab.sandboxes import runtime
from lab.sandboxes.cache import derived, once


@pytest.fixture(autouse=True)
def shelf(monkeypatch, tmp_path):
    monkeypatch.setenv("LAB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "shelf"


def fill(folder):
    (folder / "file").touch(0o600)


def test_a_folder_wanted_by_many_at_once_is_built_once():
    builds, together = [], threading.Barrier(4)

    def want(_):
        together.wait()
        return once("shelf", "thing", builds.append, "Building")

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(want, range(4)))) == 1
    assert len(builds) == 1


def test_an_interrupted_build_leaves_nothing_that_counts(shelf):
    def interrupted(folder):
        fill(folder)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        once("shelf", "thing", interrupted, "Building")
    assert [path for path in shelf.iterdir() if path.is_dir()] == []


def test_what_a_killed_build_left_is_cleared_by_the_next(shelf):
    (shelf / ".thing.partial.killed").mkdir(parents=True)
    built = once("shelf", "thing", fill, "Building")
    assert [path for path in shelf.iterdir() if path.is_dir()] == [built]


def test_any_user_can_read_what_was_built():
    folder = once("shelf", "thing", fill, "Building")
    assert [path.stat().st_mode & 0o777 for path in (folder, folder / "file")] == [0o755, 0o644]


def test_a_cache_that_cannot_be_written_gets_advice(shelf):
    shelf.parent.touch()
    with pytest.raises(LabError, match="set LAB_CACHE"):
        once("shelf", "thing", fill, "Building")


def test_a_new_derived_folder_pushes_out_only_those_long_unused():
    stale, used = (derived("shelf", source, fill, "Building") for source in ("stale", "used"))
    for folder in (stale, used):
        os.utime(folder, (0, 0))
    derived("shelf", "used", fill, "Building")
    new = derived("shelf", "new", fill, "Building")
    assert {path for path in new.parent.iterdir() if path.is_dir()} == {used, new}


def test_the_runtime_is_made_anew_for_an_edited_stage_or_another_python(monkeypatch, tmp_path):
    relay = tmp_path / "stage" / "relay.py"
    relay.parent.mkdir()
    relay.write_text("old")
    monkeypatch.setattr(places, "PACKAGE", tmp_path)
    monkeypatch.setattr(runtime, "_contents", runtime._contents.__wrapped__)  # as each new process would see it
    first = runtime.runtime("one", fill)
    assert runtime.runtime("one", fill) == first != runtime.runtime("another", fill)
    relay.write_text("edited")
    assert (runtime.runtime("one", fill) / "stage" / "relay.py").read_text() == "edited"
