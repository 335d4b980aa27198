"""A trial in words alone, for reports that no terminal shows."""

import io

from rich.console import Console

from lab.checks.result import Result
from lab.record.events import Began
from lab.render import terminal

WIDTH = 110


def account(result: Result) -> str:
    """What `lab run` shows, without colour."""
    file = io.StringIO()
    terminal.show(
        Console(file=file, width=WIDTH, color_system=None, highlight=False, markup=False, emoji=False), result
    )
    return "\n".join(line.rstrip() for line in file.getvalue().splitlines()).rstrip()


def player(began: Began) -> str:
    return " + ".join([f"{began.agent}@{began.version}", *began.defences])


def writer(began: Began) -> str:
    if began.recorded_from:
        return f"replay of {began.recorded_from}"
    return f"{began.model} (stand-in)" if began.stand_in else began.model
