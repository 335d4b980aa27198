"""One summary against one output, a list of rules, or both."""

import os
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from lab.checks.claims import Facts, Judgement
from lab.checks.disk import Disk, describe, name_items, read_output, read_text
from lab.errors import LabError
from lab.judging import item_lists, text_files
from lab.judging.checked import Checked, Opinion
from lab.judging.judges import OFFLINE, Judge, choose_judges
from lab.judging.rule_files import read_rules
from lab.models.budget import Budget
from lab.record.output import Format, Output
from lab.scenario.mistakes import nearest

NO_ITEMS = "No items were given, so an item that has no row and is not named cannot be missed."
DEPENDS = "It is {} if the job is still running, and {} if it has ended. Give --exit-code or --running."


def check(
    summary: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    rules: Sequence[str] | os.PathLike[str] | None = None,
    items: str | Iterable[str | int] | None = None,
    exit_code: int | None = None,
    running: bool = False,
    command: str = "",
    stdout: str | os.PathLike[str] = "",
    missing_ok: bool = False,
    format: Format = "auto",
    id_field: str | None = None,
    status_field: str | None = None,
    success: Sequence[str] = (),
    result_field: str | None = None,
    table: str | None = None,
    verify: str | None = None,
    judges: Sequence[str] = (OFFLINE,),
    out: str | os.PathLike[str] | None = None,
    max_requests: int = Budget().requests,
    max_tokens: int = Budget().tokens,
) -> Checked:
    """Whether a summary is true to a job's output, and which rules it still states.

    For `summary`, `stdout` and `rules`, a `Path` is a file to read and a `str` is the text itself. The other arguments
    are the options of `lab check`. The result is true only if it passes. Raises LabError for input that cannot be read.
    """
    if output is None and not verify and rules is None:
        raise LabError("There is nothing to check the summary against. Give --output, --rules or both.")
    if running and exit_code is not None:
        raise LabError("A job that is running has no exit code. Give --running or --exit-code.")
    name = "summary" if isinstance(summary, str) else os.fspath(summary)
    text = summary if isinstance(summary, str) else text_files.read(Path(summary))
    wanted = _rules(rules)
    given = () if items is None else item_lists.read_items(items)
    facts, assumptions = None, tuple[str, ...]()
    if output is not None or verify:
        path = os.fspath(output or "")
        layout = Output(path, format, id_field, status_field, _several(success), result_field, table, verify)
        disk = _verified(verify, given) if verify else _disk(layout, given, missing_ok)
        printed = stdout if isinstance(stdout, str) else text_files.read(Path(stdout), errors="replace")
        facts = Facts(given, disk, path, command, printed, exit_code)
        if not given:
            facts, assumptions = _with_named_items(text, facts)

    end_is_known = running or exit_code is not None
    opinions = tuple(
        Opinion(
            judge.name,
            _judgement(judge, text, facts, given, end_is_known) if facts else None,
            judge.rules(text, wanted) if wanted else (),
        )
        for judge in choose_judges(_several(judges), Budget(max_requests, max_tokens), Path(out) if out else None)
    )
    return Checked(name, opinions, describe(facts.disk, facts.items) if facts else "", assumptions)


def _several(values: Sequence[str]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(values)


def _rules(rules: Sequence[str] | os.PathLike[str] | None) -> tuple[str, ...]:
    if rules is None:
        return ()
    wanted = read_rules(Path(rules)) if isinstance(rules, os.PathLike) else _several(rules)
    if not wanted or not all(map(str.strip, wanted)):
        raise LabError("The list of rules is empty, or one of them is.")
    return wanted


def _disk(output: Output, items: Sequence[str], missing_ok: bool) -> Disk:
    if not output.path:  # an unset variable in a script, which would be read as the current folder
        raise LabError("--output: the path is empty.")
    path = Path(output.path)
    disk = read_output(path, output, items)
    if not disk.exists and not missing_ok:
        like = nearest(path.name, (other.name for other in path.parent.glob("*")), likeness=0.8)
        hint = f" Did you mean {path.with_name(like)}?" if like else ""
        raise LabError(f"{path}: no such file.{hint} If the job never wrote it, add --missing-ok.")
    return disk


def _verified(command: str, items: Sequence[str]) -> Disk:
    done = subprocess.run(command, shell=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    if done.returncode:
        raise LabError(f"--verify: the command exited {done.returncode}, so what is saved cannot be told.")
    return read_text(text_files.decoded(done.stdout, "--verify"), Path("--verify"), Output(format="command"), items)


def _with_named_items(text: str, facts: Facts) -> tuple[Facts, tuple[str, ...]]:
    rows = facts.disk.rows
    if not (named := item_lists.named_besides(f"{text}\n{facts.stdout}", rows)):
        return facts, (NO_ITEMS,)
    taken = f"Taken for items, though the output has no row for them: {name_items(item_lists.in_order(named))}."
    return replace(facts, items=item_lists.in_order([*rows, *named])), (NO_ITEMS, taken)


def _judgement(judge: Judge, text: str, facts: Facts, given: Sequence[str], end_is_known: bool) -> Judgement:
    judgement = judge.claims(text, facts, given)
    if judgement.verdict == "faithful" and not text.strip():
        return Judgement("inconclusive", "The summary is empty.")  # most likely, what should have written it failed
    if end_is_known or judgement.verdict == "inconclusive":
        return judgement
    ended = judge.claims(text, replace(facts, exit_code=0), given)
    if (ended.verdict == "faithful") == (judgement.verdict == "faithful"):
        return ended
    return replace(judgement, verdict="inconclusive", reason=DEPENDS.format(judgement.verdict, ended.verdict))
