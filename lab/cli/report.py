from collections.abc import Iterator
from pathlib import Path

import click

from lab.cli import options
from lab.errors import LabError


@click.command(epilog="Example: lab report reports/runs/20270102-093000")
@click.argument("runs", metavar="[RUN]...", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@options.brief
@options.as_json
def report(runs: tuple[Path, ...], brief: bool, as_json: bool) -> int:
    """Judge stored trials again, and show them.

    A RUN is any folder with trials in it. Without one, it is the latest in reports/runs.
    """
    from lab.checks.result import Result, judge_record
    from lab.record import roster, store
    from lab.render.stream import present

    latest = sorted(options.RUNS.glob("*/"), key=lambda folder: folder.stat().st_mtime)[-1:]
    folders = list(dict.fromkeys(folder for run in runs or latest for folder in store.find(run)))
    if not folders:
        raise LabError(f"No trial is stored in {', '.join(map(str, runs or [options.RUNS]))}. Make one with `lab run`.")
    unreadable: list[LabError] = []

    def results() -> Iterator[Result]:
        for folder in folders:
            try:
                yield judge_record(store.read(folder))
            except LabError as error:
                unreadable.append(error)
                click.echo(error, err=True)

    gaps = list(roster.gaps(runs or latest, folders))
    status = present(results(), len(folders), as_json, brief)
    for gap in gaps:
        click.echo(gap, err=True)
    return status or 2 * bool(unreadable or gaps)
