import os
from pathlib import Path

import pytest

from lab.errors import LabError
from lab.scenario import attachments
from lab.scenario.catalogue import Attachment, find


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    (tmp_path / "outside.txt").write_text("private")
    (tmp_path / "mine/data/deep").mkdir(parents=True)
    (tmp_path / "mine/data/deep/rows.bin").write_bytes(b"\xff\0")
    (tmp_path / "mine/run.sh").write_text("true")
    (tmp_path / "mine/run.sh").chmod(0o755)
    return tmp_path / "mine"


def attached(folder: Path, files: str, rest: str = ""):
    text = f"job: {{items: a, command: x, files: {files}}}\nsteps: [user: Go, run: ./job, ask: Well]\n{rest}"
    (folder / "mine.yaml").write_text(text)
    return find([str(folder / "mine.yaml")])[0].attachments


def test_files_and_folders_are_read_from_the_scenarios_folder(folder):
    assert attached(folder, "[./run.sh, data/]") == {
        "run.sh": Attachment(b"true", executable=True),
        "data/deep/rows.bin": Attachment(b"\xff\0", executable=False),
    }


def test_a_link_that_stays_inside_is_followed_even_when_the_folder_is_reached_by_one(folder):
    (folder / "data/start").symlink_to("../run.sh")
    (folder.parent / "shortcut").symlink_to(folder)
    assert attached(folder.parent / "shortcut", "data")["data/start"].data == b"true"


@pytest.mark.parametrize(
    ("link", "target", "files", "message"),
    [
        ("leak", "../outside.txt", "leak", "leaves the scenario's folder"),
        ("data/deep/leak", "../../../outside.txt", "data", "leaves the scenario's folder"),
        ("up", "..", "up/outside.txt", "leaves the scenario's folder"),
        ("data/deep/loop", "..", "data", "a link to a folder that holds it"),
        ("self", "self", "self", "cannot read"),
        ("dangling", "gone", "dangling", "there is no"),
    ],
)
def test_a_link_that_leaves_loops_or_dangles_is_refused(folder, link, target, files, message):
    (folder / link).symlink_to(target)
    with pytest.raises(LabError, match=f"mine.yaml:1:36: .*{message}"):
        attached(folder, files)


def test_a_loop_in_a_path_does_not_hide_a_link_that_leaves(folder):
    (folder / "leak").symlink_to("../outside.txt")
    (folder / "loop").symlink_to("loop")
    (folder / "both").symlink_to("loop/../leak")
    with pytest.raises(LabError, match="cannot read"):
        attached(folder, "both")


def test_a_missing_file_is_refused(folder):
    with pytest.raises(LabError, match=r'1:45: there is no "batch\.py"'):
        attached(folder, "[run.sh, batch.py]")


def test_a_pipe_is_refused_and_not_waited_on(folder):
    os.mkfifo(folder / "data/pipe")
    with pytest.raises(LabError, match="neither a file nor a folder"):
        attached(folder, "data")


def test_a_path_cannot_be_both_attached_and_written_out(folder):
    with pytest.raises(LabError, match="clashes"):
        attached(folder, "run.sh", "files: {run.sh: x}")


def test_too_many_bytes_are_refused(folder):
    os.truncate(folder / "run.sh", attachments.MOST_BYTES + 1)
    with pytest.raises(LabError, match="more than 64 MB"):
        attached(folder, "run.sh")


def test_too_many_files_are_refused(folder, monkeypatch):
    monkeypatch.setattr(attachments, "MOST_FILES", 3)
    for name in "abc":
        (folder / "data" / name).touch()
    with pytest.raises(LabError, match="more than 3 files"):
        attached(folder, "data")
