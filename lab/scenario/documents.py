"""Opens a YAML file of the user's, and turns what is wrong with it into lines that an editor can jump to."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lab.errors import LabError
from lab.scenario import syntax
from lab.scenario.mistakes import MOST_SHOWN, Refusal
from lab.scenario.nodes import Node


@contextmanager
def document(path: Path, how_to_start: str) -> Iterator[Node]:
    """The file's root. A Refusal raised while it is open becomes a LabError with one line for each mistake."""
    try:
        with path.open("rb") as file:
            data = file.read(syntax.MOST_BYTES + 1)
    except OSError as error:
        raise LabError(f"{path}: cannot read it: {error.strerror}.") from None
    try:
        yield syntax.parse(data, how_to_start)
    except Refusal as refused:
        lines = [f"{path}:{at.line}:{at.column}: {message}" for at, message in sorted(refused.mistakes)]
        if len(lines) > MOST_SHOWN:
            lines[MOST_SHOWN:] = [f"{path}: there are more mistakes than these {MOST_SHOWN}."]
        raise LabError("\n".join(lines)) from None
