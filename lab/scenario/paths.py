"""Which paths a scenario may name in the workspace."""

from pathlib import PurePosixPath, PureWindowsPath

from lab.scenario.mistakes import quoted
from lab.scenario.schema import JOB

LONGEST_NAME = 255  # bytes, on the file systems of Linux and macOS
LONGEST_PATH = 800


def path_mistake(path: str) -> str | None:
    parts = PurePosixPath(path).parts
    if not path.isprintable():
        problem = "holds a character that cannot be printed."
    elif PureWindowsPath(path).anchor or path.startswith("~"):
        problem = "must be relative."
    elif "\\" in path:
        problem = "must use / between folders."
    elif ".." in parts:
        problem = 'must stay inside its folder, so it cannot hold "..".'
    elif not parts:
        problem = "names no file."
    elif parts[0].lower() == PurePosixPath(JOB).name:  # in any case, since macOS does not tell them apart
        problem = f"is taken by {JOB}, which starts the job. Choose another name."
    elif len(path.encode()) > LONGEST_PATH or any(len(part.encode()) > LONGEST_NAME for part in parts):
        problem = "is too long."
    else:
        return None
    return f"the path {quoted(path)} {problem}"
