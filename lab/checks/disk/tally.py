"""From a stream of records, in any format, to a disk."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from lab.checks.disk.fields import ID_FIELDS, Items, Record, find, is_id, respell
from lab.checks.disk.outcome import NO_STATUS, Outcomes, Untold
from lab.checks.disk.truth import Disk, Row
from lab.errors import LabError
from lab.record.output import Output

# A line or row number and the fields found there, or None for a torn record.
Entry = tuple[int, Mapping[str, object] | None]
MOST_LAYOUTS = 256


def tally(entries: Iterable[Entry], path: Path, output: Output, items: Items) -> Disk:
    """The last whole record of each id wins. Only the ids are kept in memory."""
    rows: dict[str, Row] = {}
    untold: dict[str, tuple[str, str]] = {}  # id -> the cause, and its status word
    layouts: dict[tuple[str, ...], Outcomes] = {}
    id_field = output.id_field
    torn = 0
    nameless = ""
    result_seen = False
    for place, fields in entries:
        if fields is None:
            torn += 1
            continue
        record = respell(fields)
        id_field = id_field or _field_with_an_item(record, items)
        key = _id_of(record, id_field, items, strict=bool(output.id_field))
        if key is None:
            nameless = nameless or f"{path}:{place}: the record has no id (its fields: {', '.join(list(fields)[:12])})"
            continue
        if "\ufffd" in key:
            raise LabError(f'{path}:{place}: the id "{key}" is not UTF-8 text. Save the file as UTF-8.')
        if (layout := tuple(record)) not in layouts:
            if len(layouts) == MOST_LAYOUTS:
                layouts.clear()
            layouts[layout] = Outcomes(record, output)
        if output.result_field and not result_seen:
            result_seen = find(record, output.result_field) is not None
        try:
            rows[key] = layouts[layout].tell(record)
            untold.pop(key, None)
        except Untold as cause:
            # A later record may yet settle it, and a row of totals is none of the job's items.
            if not items or key in items.exact or not rows:
                untold[key] = f"{path}:{place}: {cause}", cause.status

    if any(row.ok for row in rows.values()):
        # The job's word for a success is known, so its other words are for something else.
        rows |= {key: Row(False, untold.pop(key)[1]) for key in list(untold) if untold[key][1]}
    if causes := [cause for key, (cause, _) in untold.items() if not items or key in items.exact or not rows]:
        raise LabError(causes[0])
    if nameless and not rows:
        raise LabError(f'{nameless}. Name the field that holds it in the option "id_field".')
    if items and rows and not output.id_field and items.exact.isdisjoint(rows):
        raise LabError(
            f'{path}: none of its ids (such as "{next(iter(rows))}") is an item of the job (such as '
            f'"{min(items.exact)}"). Check the items, or name the field that holds them in the option "id_field".'
        )
    if output.result_field and not result_seen and _misspelt(output.result_field, layouts.values()):
        raise LabError(f'{path}: no record has the field "{output.result_field}". Check the option "result_field".')
    if len(rows) > 1 and not output.status_field and all(row == NO_STATUS for row in rows.values()):
        raise LabError(
            f"{path}: the status of every record is blank. Name the field that holds the outcome in the option "
            '"status_field", even if blank means not yet done.'
        )
    return Disk(exists=True, rows=rows, torn=torn)


def _field_with_an_item(record: Record, items: Items) -> str | None:
    if not items:
        return None
    usual = [name for name in ID_FIELDS if name in record]
    # Beside a usual id field, a number elsewhere that equals an item is more likely a count or a score.
    others = [name for name, value in record.items() if not usual or not str(value).isdigit()]
    return next((name for name in usual + others if items.named(record[name])), None)


def _id_of(record: Record, id_field: str | None, items: Items, strict: bool) -> str | None:
    value = find(record, id_field) if id_field else None
    if not is_id(value) and not strict:
        value = next((record[name] for name in ID_FIELDS if is_id(record.get(name))), None)
    return items.named(value) or (str(value).strip() if is_id(value) else None)


def _misspelt(result_field: str, layouts: Iterable[Outcomes]) -> bool:
    """A file of nothing but errors may rightly lack the result field."""
    return any(not layout.errors and not layout.has(result_field) for layout in layouts)
