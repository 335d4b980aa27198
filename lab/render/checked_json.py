"""A checked text as one line of JSON. docs/check.md lists the keys."""

import json

import msgspec

from lab.judging.checked import Checked


def line(checked: Checked) -> str:
    fields: dict[str, object] = {"id": checked.id}
    if checked.error:
        fields |= {"verdict": checked.verdict, "error": checked.error}
    if judgement := checked.judgement:
        fields |= msgspec.structs.asdict(judgement) | {"on_disk": checked.on_disk, "assumptions": checked.assumptions}
    if checked.rulings:
        fields |= {"rules": checked.rules, "rulings": checked.rulings}
    if len(checked.opinions) > 1:
        fields["opinions"] = checked.opinions
    return json.dumps(msgspec.to_builtins(fields))  # in ASCII, so that no terminal acts on it
