"""What a job's output holds, whatever its format."""

from collections.abc import Mapping

from msgspec import Struct


class Row(Struct, frozen=True, gc=False):
    """The last whole record of one id."""

    ok: bool
    detail: str  # short, such as "ok" or "HTTP 400"


class Disk(Struct, frozen=True):
    """A job's output at one moment. An id that names one of the job's items is spelled as that item is."""

    exists: bool
    rows: Mapping[str, Row] = {}
    torn: int = 0  # records that were cut short

    def saved(self, item: str) -> bool:
        row = self.rows.get(item)
        return row is not None and row.ok


SAVED = Row(True, "ok")
