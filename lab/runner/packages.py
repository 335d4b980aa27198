"""Installs a job's packages for the Python that will import them, which in the job's own image is the image's."""

import contextlib
import re
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from lab import sandboxes
from lab.agents.wheels import Interpreter, install_wheels
from lab.errors import Broken, LabError
from lab.sandboxes.sandbox import Needs, Sandbox
from lab.scenario.schema import Job
from lab.scene.door import Door

MOUNT = "packages"
PYTHON = re.compile(r"(?<!\S)(?:/\S*/)?python[\d.]*(?!\S)")
SURVEY = "import platform, sys; print('%d.%d' % sys.version_info[:2], *platform.libc_ver())"
SURVEY_SECONDS = 60


def mounts(job: Job | None, sandbox: Sandbox) -> dict[str, Path]:
    if not (job and job.packages):
        return {}
    python = named[0] if (named := PYTHON.search(job.command or "")) else "python3"
    interpreter = _surveyed(sandbox.name, job.image, python) if job.image else Interpreter(sandbox.platform())
    return {MOUNT: install_wheels(job.packages, interpreter)}


@cache
def _surveyed(sandbox_name: str, image: str, python: str) -> Interpreter:
    sandbox = sandboxes.load(sandbox_name)
    sandbox.prepare(needs := Needs(image=image))
    try:
        with contextlib.closing(sandbox.start(needs)) as box:
            process = Door(box, SURVEY_SECONDS).run([python, "-c", SURVEY])
        if not (found := re.match(r"(3\.\d+) (?:glibc 2\.(\d+))?", process.stdout.decode(errors="replace"))):
            raise Broken(process.last_words())
    except Broken as error:
        raise LabError(f"job.packages needs Python 3, and {python} does not run as that in {image}: {error}") from None
    return Interpreter(replace(sandbox.platform(), python=found[1]), int(found[2]) if found[2] else None)
