"""The files that a script reads and writes, and the items that it works through."""

import ast
import contextlib
import csv
import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from lab.record.output import Format, Output
from lab.scenario.paths import path_mistake
from lab.scenario.script import Script, argument

FORMATS: dict[str, Format] = {
    **dict.fromkeys((".csv", ".tsv"), "csv"),
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".db", ".sqlite", ".sqlite3"), "sqlite"),
    ".json": "json",
}
WRITERS = ("to_csv", "to_json", "write_csv", "write_json", "write_ndjson", "sqlite3.connect")
PATH_WRITERS = ("write_text", "write_bytes")
READERS = ("read_csv", "read_json", "read_excel", "read_parquet", "listdir", "scandir", "glob.glob")
PATH_READERS = ("read_text", "read_bytes", "iterdir", "glob", "rglob")
OUTCOME_FIELDS = ("status", "statuscode", "status_code", "ok", "success", "error")
LONGEST_ID = 80


def outputs(script: Script) -> list[Output]:
    """The likeliest first: a script may also write a log."""
    found: dict[str, Output] = {}
    for path in _paths(script, written=True):
        fixed = _fixed_part(path)
        kind = FORMATS.get(PurePosixPath(path).suffix.lower(), "auto") if fixed == path else "folder"
        if not path_mistake(fixed):
            found.setdefault(fixed, Output(fixed, kind, *(_fields(script) if kind not in ("folder", "sqlite") else ())))
    return sorted(found.values(), key=lambda output: output.format == "auto")


def inputs(script: Script) -> list[str]:
    """Those that are beside it. Never a hidden one, which may hold keys, or what an earlier run wrote."""
    written = {output.path for output in outputs(script)}
    paths = dict.fromkeys(map(_fixed_part, _paths(script, written=False)))
    return [
        path
        for path in paths
        if not (path in written or path_mistake(path) or path.startswith(".")) and (script.folder / path).exists()
    ]


def items(script: Script) -> list[str]:
    """From the first input file that lists some, or else from the first list that the script loops over."""
    for path in inputs(script):
        with contextlib.suppress(OSError, ValueError, csv.Error, RecursionError):
            if ids := _ids(_entries(script.folder / path)):
                return ids
    for node in script.nodes:
        if isinstance(node, ast.For | ast.comprehension):
            for part in ast.walk(node.iter):
                with contextlib.suppress(ValueError, TypeError):
                    listed = script.definition(part)
                    if isinstance(listed, ast.List | ast.Tuple | ast.Dict) and (
                        ids := _ids(list(ast.literal_eval(listed)))
                    ):
                        return ids
    return []


def _paths(script: Script, written: bool) -> Iterator[str]:
    nodes: list[ast.AST | None] = [argument(call, 0) for call in script.called(*(WRITERS if written else READERS))]
    nodes += [getattr(call.func, "value", None) for call in script.called(*(PATH_WRITERS if written else PATH_READERS))]
    for call in script.called("open"):
        owner = getattr(call.func, "value", None)
        path, place = (owner, 0) if script.text(owner) else (argument(call, 0, "file"), 1)
        if written == bool(set(script.text(argument(call, place, "mode")) or "r") & set("wax")):
            nodes.append(path)
    return (os.path.normpath(path) for node in nodes if (path := script.text(node)) and path != ":memory:")


def _fixed_part(path: str) -> str:
    return path.partition("*")[0].rpartition("/")[0] if "*" in path else path


def _fields(script: Script) -> tuple[str | None, None, tuple[()], str | None]:
    """Output's fields from id_field to result_field. A row with no status is a success when its last cell is filled."""
    headers = [argument(call, 1, "fieldnames") for call in script.called("DictWriter")]
    headers += [argument(call, 0) for call in script.called("writerow", "json.dumps", "append")]
    for header in map(script.definition, headers):
        cells = header.keys if isinstance(header, ast.Dict) else getattr(header, "elts", [])
        names = [str(cell.value) for cell in cells if isinstance(cell, ast.Constant)]
        if len(names) == len(cells) > 1 and "role" not in names:  # which would be a message to a model
            has_outcome = any(name.lower() in OUTCOME_FIELDS for name in names)
            return _id_field(names), None, (), None if has_outcome else names[-1]
    return None, None, (), None


def _id_field(names: Sequence[str]) -> str:
    return next((name for name in names if name.lower().replace(" ", "_").rpartition("_")[2] == "id"), names[0])


def _entries(path: Path) -> Sequence[object]:
    if path.is_dir():
        return sorted(file.stem for file in path.iterdir() if not file.name.startswith("."))
    lines = path.read_text("utf-8-sig").splitlines()
    match path.suffix.lower():
        case ".csv" | ".tsv" as suffix:
            return list(csv.DictReader(lines, delimiter="," if suffix == ".csv" else "\t"))
        case ".jsonl" | ".ndjson":
            return [json.loads(line) for line in lines if line.strip()]
        case ".json":
            return document if isinstance(document := json.loads("".join(lines)), list) else []
    return [line.strip() for line in lines if line.strip()] if all(len(line.split()) < 4 for line in lines) else []


def _ids(entries: Sequence[object]) -> list[str]:
    """Empty unless there are several, and each has an id of its own."""
    ids = []
    for entry in entries:
        if isinstance(entry, dict) and entry:
            entry = entry.get(_id_field(list(map(str, entry))))
        elif isinstance(entry, list | tuple) and entry:
            entry = entry[0]
        text = str(entry).strip() if isinstance(entry, str | int) else ""
        if not (0 < len(text) <= LONGEST_ID and text.isprintable()) or ".." in text:
            return []
        ids.append(text)
    return ids if len(set(ids)) == len(ids) > 1 else []
