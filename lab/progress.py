"""A bar on standard error while something slow happens, and only if someone is watching."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# A terminal has room for one live display, and parallel trials may each be waiting for something.
_terminal = threading.RLock()


@contextmanager
def working(what: str) -> Iterator[None]:
    """For work of unknown length: the bar pulses, beside the time taken so far."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    # Standard output may be carrying JSON to a pipe, so it is not redirected to the terminal.
    with _terminal, Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        bar.add_task(what, total=None)
        yield
