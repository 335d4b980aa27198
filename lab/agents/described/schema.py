"""A description of an agent as typed values."""

from typing import Any, Literal

from lab.scenario.schema import Part, Setting

FORMAT = 1


class Install(Part, frozen=True):
    """Exactly one of `npm`, `pypi` and `folder`."""

    npm: str | None = None
    pypi: str | None = None
    folder: str | None = None  # within the description's own
    version: str | None = None
    program: str | None = None  # one of the package's commands, or a file in the folder
    packages: tuple[str, ...] = ()  # Python requirements beside it


class Stdin(Part, frozen=True):
    """For an agent that stays running between prompts."""

    line: Any  # text, or a mapping that is sent as JSON
    turn_ends: str  # a regular expression for a line of its output


class ShellTool(Part, frozen=True):
    tool: str
    arguments: dict[str, Any]
    timeout: dict[str, Any] = {}  # further arguments, for a command that has one
    background: dict[str, Any] = {}


class Summary(Part, frozen=True):
    """A request is for a summary if it has every mark that is given."""

    prompt: str | None = None
    system: str | None = None
    headers: dict[str, str] = {}
    reply: str = "{summary}"


class Compaction(Part, frozen=True):
    tokens: int | None = None
    counted: Literal["each-round", "end-of-turn"] = "each-round"
    command: Any = None  # a prompt, or a mapping that is sent as JSON in place of stdin.line


class Description(Part, frozen=True, kw_only=True):
    format: int = FORMAT
    name: str
    about: str = ""
    install: Install
    dialect: str
    start: tuple[str, ...] = ()
    resume: tuple[str, ...] | None = None
    session_id: str | None = None  # a regular expression, for an agent that names its own sessions
    stdin: Stdin | None = None
    env: dict[str, str] = {}
    files: dict[str, Any] = {}
    settings: dict[str, Setting] = {}
    shell: ShellTool
    summary: Summary
    compact: Compaction = Compaction()
    side_reply: str = "Batch job"
