"""Names of scenarios and agents. They end up in folder names and on command lines, so they keep to a few characters."""

import re
from collections.abc import Mapping

NAME = r"[A-Za-z0-9_][A-Za-z0-9._-]{0,99}"
NAME_RULE = "up to 100 letters, digits, dots, dashes and underscores, and not start with a dot or dash"
SUFFIXES = (".yaml", ".yml")
SELECTION = re.compile(r"(.+)\[([^\[\]]*=[^\[\]]*)\]")


def slug(text: str) -> str:
    words = (word.strip(".-") for word in re.findall(r"[A-Za-z0-9._-]+", text))
    return "-".join(filter(None, words))


def is_file(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def agent_and_release(text: str) -> tuple[str, str | None]:
    """The parts of NAME[@VERSION] or FILE[@VERSION]. A file's path may itself hold an @."""
    name, at, version = text.rpartition("@")
    if is_file(text) or not at:
        return text, None
    return (name, version) if is_file(name) else text.partition("@")[::2]


def suffix(choice: Mapping[str, str]) -> str:
    """What tells one combination of a matrix from the others: [signal=SIGKILL,to=group]."""
    return f"[{','.join(f'{key}={label}' for key, label in choice.items())}]" if choice else ""


def without_suffix(reference: str) -> tuple[str, dict[str, str]]:
    if not (match := SELECTION.fullmatch(reference)):
        return reference, {}
    pairs = (pair.partition("=") for pair in match[2].split(","))
    return match[1], {key.strip(): label.strip() for key, _, label in pairs}
