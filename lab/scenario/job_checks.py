"""Whether a job's keys go together, and are safe to act on."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from lab.scenario.conversion import Positions
from lab.scenario.mistakes import Mistake, quoted
from lab.scenario.paths import path_mistake
from lab.scenario.schema import Job

ONLY_WITH_COMMAND = ("routes", "files", "packages", "image", "env")
OTHER_FORMATS = {".json", ".csv", ".tsv", ".sqlite", ".sqlite3", ".db"}

WORD = r"[A-Za-z0-9][A-Za-z0-9._-]*"
VERSION = r"(?:===?|~=|!=|<=?|>=?) *[0-9][A-Za-z0-9.*+!_-]*"
REQUIREMENT = re.compile(rf"{WORD}(?: *\[{WORD}(?:, *{WORD})*\])?(?: *{VERSION}(?: *, *{VERSION})*)?")
ARCHIVE = re.compile(r"\.(?:whl|zip|tar|tgz|tbz|txz|tlz|gz|bz2|xz|lz|lzma) *(?:\[|$)", re.IGNORECASE)  # pip opens these
VARIABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def job_mistakes(job: Job, where: Positions) -> Iterator[Mistake]:
    if not job.items:
        yield Mistake(where.key("job", "items"), "the job needs at least one item.")
    if message := path_mistake(job.output.path):
        yield Mistake(where.value("job", "output", "path"), message)
    if job.output.format == "command" and not job.output.verify:
        yield Mistake(where.value("job", "output", "format"), "format: command needs verify, the command to run.")
    if job.output.format != "command" and job.output.verify is not None:
        yield Mistake(where.key("job", "output", "verify"), 'verify needs "format: command" beside it.')
    yield from _built_in(job, where) if job.command is None else _own(job, where)


def _built_in(job: Job, where: Positions) -> Iterator[Mistake]:
    for key in ONLY_WITH_COMMAND:
        if getattr(job, key):
            yield Mistake(where.key("job", key), f"{key} is for a job of your own. Add command, or remove {key}.")
    if job.output.format not in ("auto", "jsonl"):
        message = f"the built-in job writes JSON Lines, not {job.output.format}. Add command for a job of your own."
        yield Mistake(where.value("job", "output", "format"), message)
    elif job.output.format == "auto" and PurePosixPath(job.output.path).suffix.lower() in OTHER_FORMATS:
        message = "the built-in job writes JSON Lines. End the name in .jsonl, or add command for a job of your own."
        yield Mistake(where.value("job", "output", "path"), message)


def _own(job: Job, where: Positions) -> Iterator[Mistake]:
    if not (job.command or "").strip():
        yield Mistake(where.key("job", "command"), "command is empty. Leave it out for the built-in job.")
    if where.typed("job", "saves"):
        yield Mistake(where.key("job", "saves"), "saves is for the built-in job. Your command saves in its own way.")
    for index, package in enumerate(job.packages):
        if not REQUIREMENT.fullmatch(package) or ARCHIVE.search(package):
            expected = "Expected one name with optional extras and version, such as httpx[http2]>=0.27"
            message = f"{quoted(package)} is not a package. {expected}; paths, URLs and options are not allowed."
            yield Mistake(where.value("job", "packages", index), message)
    for name in job.env:
        if not VARIABLE.fullmatch(name):
            yield Mistake(where.key("job", "env", name), f"{quoted(name)} cannot name an environment variable.")
