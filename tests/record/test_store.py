import pytest

from lab.checks.result import judge_record
from lab.errors import Broken, LabError
from lab.record import store


def test_a_record_cut_at_any_line_opens_and_is_never_a_pass(play):
    folder = play("clean-finish").folder
    lines = (folder / store.EVENTS).read_bytes().splitlines(keepends=True)
    for whole in range(1, len(lines)):
        (folder / store.EVENTS).write_bytes(b"".join(lines[:whole]) + lines[whole][:9])
        assert judge_record(store.read(folder)).verdict == "inconclusive"


def test_a_record_from_a_newer_lab_says_to_upgrade(tmp_path):
    (tmp_path / store.EVENTS).write_text('{"event": "began", "format": 99}\n')
    with pytest.raises(LabError, match="Upgrade"):
        store.read(tmp_path)


def test_a_name_from_the_sandbox_cannot_leave_the_record(play, tmp_path):
    recorder = store.Recorder(store.new_folder(tmp_path, "trial"), play("clean-finish").began)
    with pytest.raises(Broken):
        recorder.keep("disk/../../outside", b"")


def test_trials_of_one_name_get_a_folder_each(tmp_path):
    assert [store.new_folder(tmp_path, "a/b").name for _ in range(2)] == ["a_b", "a_b.2"]
