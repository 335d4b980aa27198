"""The scenario format as JSON Schema, for editors. It knows shapes; the loader alone checks meaning.

To renew the committed copy: python -m lab.scenario.json_schema > lab/scenario/scenario.schema.json
"""

import json
import re
from typing import Any

import msgspec
from msgspec import inspect

from lab.scenario import forms
from lab.scenario.matrix import KEY, PLACEHOLDER
from lab.scenario.mistakes import folded
from lab.scenario.names import NAME
from lab.scenario.schema import Scenario

Schema = dict[str, Any]

TEXT: Schema = {"type": ["string", "number", "boolean"]}  # the loader keeps `1.10` and `no` as typed
NOTHING: Schema = {"type": "null"}
FILLED_IN: Schema = {"$ref": "#/definitions/placeholder"}


def json_schema() -> Schema:
    definitions: dict[str, Schema] = {"placeholder": {"type": "string", "pattern": PLACEHOLDER.pattern}}
    root = _struct(forms.struct_type(Scenario), definitions)
    root["required"].remove("name")
    root["properties"]["name"] = _either({"type": ["string", "number", "null"], "pattern": f"^{NAME}$"}, FILLED_IN)
    root["properties"]["matrix"] = {
        "description": "Lists of values by name. The scenario is run for each combination, with ${name} filled in.",
        "type": ["object", "null"],
        "propertyNames": {"pattern": f"^{KEY}$"},
        "additionalProperties": {"not": NOTHING, "minItems": 1},
    }
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "compaction-lab scenario"}
    return head | root | {"definitions": definitions}


def _struct(kind: inspect.StructType, definitions: dict[str, Schema]) -> Schema:
    properties = {}
    for field in kind.fields:
        schema = _either(_field(kind.cls, field, definitions), FILLED_IN, *([] if field.required else [NOTHING]))
        if field.default not in (msgspec.NODEFAULT, None, ()) and not isinstance(field.default, msgspec.Struct):
            schema["default"] = field.default
        properties[field.encode_name] = schema
        if folded(field.encode_name) != field.encode_name:
            properties[folded(field.encode_name)] = schema | {"doNotSuggest": True}
    return {
        **({"description": " ".join(kind.cls.__doc__.split())} if kind.cls.__doc__ else {}),
        "type": "object",
        "properties": properties,
        "required": [field.encode_name for field in kind.fields if field.required],
        "additionalProperties": False,
    }


def _field(owner: type, field: inspect.Field, definitions: dict[str, Schema]) -> Schema:
    schema = _value(field.type, definitions)
    if bounds := forms.BOUNDS.get((owner, field.name)):
        return schema | {"minimum": bounds[0], "maximum": bounds[1]}
    if (owner, field.name) == (Scenario, "steps"):
        schema["anyOf"][0] |= {"minItems": 1, "maxItems": forms.MOST_STEPS}
    return schema


def _value(kind: inspect.Type, definitions: dict[str, Schema], bare: bool = True) -> Schema:
    match kind:
        case inspect.StructType():
            name = kind.cls.__name__
            if name not in definitions:
                definitions[name] = _struct(kind, definitions)
            reference = {"$ref": f"#/definitions/{name}"}
            return _either(reference, TEXT) if bare and kind.cls in forms.BARE_KEYS else reference
        case inspect.UnionType():
            members = forms.alternatives(kind)
            return _either(*(_value(member, definitions, bare=len(members) == 1) for member in members))
        case inspect.VarTupleType() | inspect.ListType():
            entry = _value(kind.item_type, definitions)
            return _either({"type": "array", "items": _either(entry, FILLED_IN)}, entry)
        case inspect.DictType(value_type=inspect.AnyType()):
            return {"type": "object"}
        case inspect.DictType():
            may_be_empty = isinstance(kind.value_type, inspect.StrType | inspect.DictType)
            value = _either(_value(kind.value_type, definitions), FILLED_IN, *([NOTHING] if may_be_empty else []))
            return {"type": "object", "additionalProperties": value}
        case inspect.LiteralType():
            typed = "|".join(_any_case(word) for value in kind.values for word in forms.spellings(str(value)))
            return _either({"enum": list(kind.values)}, {"type": "string", "pattern": f"^({typed})$"})
        case inspect.BoolType():
            return _either({"type": "boolean"}, {"enum": list(forms.YES_OR_NO), "doNotSuggest": True})
        case inspect.StrType():
            return TEXT
        case inspect.IntType():
            return {"type": "integer"}
        case inspect.FloatType():
            return {"type": "number"}
        case inspect.AnyType():
            return {}
    raise TypeError(f"no JSON Schema for a {kind}")


def _either(*schemas: Schema) -> Schema:
    flat = [each for schema in schemas for each in (schema["anyOf"] if list(schema) == ["anyOf"] else [schema])]
    if len(flat) == 1 or {} in flat:
        return {} if {} in flat else dict(flat[0])
    return {"anyOf": flat}


def _any_case(word: str) -> str:
    """JSON Schema's patterns have no flag for letter case."""
    return re.sub(r"[a-z-]", lambda m: "[-_]" if m[0] == "-" else f"[{m[0]}{m[0].upper()}]", folded(word))


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=1))
