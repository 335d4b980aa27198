"""Values as YAML that the loader reads back unchanged."""

from contextlib import suppress
from typing import Any

import msgspec
import yaml

from lab.scenario import names
from lab.scenario.items import ItemReader
from lab.scenario.mistakes import Position, Refusal
from lab.scenario.nodes import Scalar
from lab.scenario.schema import FORMAT, Scenario

UNWRAPPED = 1 << 30
LONGEST_NAME = 100


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        # The loader takes 1e3 for a number, where PyYAML does not.
        bare = data.isprintable() and isinstance(Scalar(Position(), data).value, str)
        return self.represent_scalar("tag:yaml.org,2002:str", data, None if bare else '"')


_Dumper.add_representer(str, _Dumper.represent_str)


def as_yaml(value: object, flow: bool | None = None) -> str:
    """By default, only collections of scalars are written on one line."""
    return yaml.dump(
        value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=UNWRAPPED, default_flow_style=flow
    )


def written(scenario: Scenario) -> str:
    """With its matrix filled in. The files that its job brings are only named."""
    fields = {"format": FORMAT} | msgspec.to_builtins(scenario) | {"name": plain_name(scenario.name)}
    for step in fields["steps"]:
        for each in (step, *step.get("parallel", ())):
            del each["step"]  # the loader takes the tag from the verb
    for part in (fields.get("job", {}), *fields.get("api", ())):
        if "items" in part:
            part["items"] = _shortened(tuple(part["items"]))
    return as_yaml(fields)


def plain_name(name: str) -> str:
    """A combination of a matrix has brackets in its name, which a file's own name cannot have."""
    return names.slug(name)[:LONGEST_NAME] if "[" in name else name


def _shortened(items: tuple[str, ...]) -> str | tuple[str, ...]:
    with suppress(Refusal):
        if len(items) > 2 and tuple(ItemReader().read(Scalar(Position(), span := f"{items[0]}..{items[-1]}"))) == items:
            return span
    return items
