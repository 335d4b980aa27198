"""Shows results as they come, keeping only their counts."""

import sys
from collections.abc import Iterable

from lab.checks.result import Result, exit_status
from lab.render import json_lines


def present(results: Iterable[Result], total: int, as_json: bool, brief: bool = False) -> int:
    """Returns the exit status."""
    verdicts, any_finding = set(), False
    for result in (_as_json if as_json else _for_people)(_counted(results, total), brief):
        verdicts.add(result.verdict)
        any_finding |= result.is_finding
    return exit_status(verdicts, any_finding)


def _as_json(results: Iterable[Result], brief: bool) -> Iterable[Result]:
    for result in results:
        print(json_lines.line(result), flush=True)
        yield result


def _for_people(results: Iterable[Result], brief: bool) -> Iterable[Result]:
    """Of trials that end alike, the first is shown in full and the rest are counted."""
    from lab.render import terminal  # rich takes 40 ms, which JSON never pays
    from lab.render.totals import Totals

    out, totals = terminal.console(), Totals()
    for result in results:
        if totals.add(result) == 1 and not brief:
            terminal.show(out, result)
        yield result
    totals.show(out)


def _counted(results: Iterable[Result], total: int) -> Iterable[Result]:
    def status(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{text:<40}\r", end="", file=sys.stderr, flush=True)

    status(f"0 of {total} trials")
    for done, result in enumerate(results, 1):
        status("")
        yield result
        status(f"{done} of {total} trials" if done < total else "")
