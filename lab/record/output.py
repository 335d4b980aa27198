"""How a job's output is read."""

from typing import Literal

from msgspec import Struct

Format = Literal["auto", "jsonl", "json", "csv", "sqlite", "folder", "command"]


class Output(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Where a job saves its work, and how to tell a success there."""

    path: str = "results.jsonl"
    format: Format = "auto"
    id_field: str | None = None
    status_field: str | None = None
    success: tuple[str, ...] = ()  # values of the status field that mean success, where the usual ones do not
    result_field: str | None = None  # for files with no status: a row is a success when this field is filled
    table: str | None = None  # sqlite
    verify: str | None = None  # command: run in the sandbox, it prints the id of each saved item, one a line
