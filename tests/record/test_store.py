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


def test_a_name_from_the_sandbox_cannot_leave_the_record(tmp_path):
    with pytest.raises(Broken):
        store.keep(tmp_path / "trial", "disk/../../outside", b"")
