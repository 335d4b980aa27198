"""This machine's own Python and Node, which the local and bubblewrap sandboxes lend to a trial."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from lab.errors import LabError, Unsupported
from lab.sandboxes import runtime
from lab.sandboxes.box import last_line
from lab.sandboxes.sandbox import Needs, Platform

# The interpreter behind the lab's virtual environment, if it is in one.
PYTHON = Path(vars(sys)["_base_executable"]).resolve()

NPM_CPUS = {"x86_64": "x64", "aarch64": "arm64"}
OLDEST_NODE = 20


def platform() -> Platform:
    machine = os.uname().machine
    return Platform(sys.platform, NPM_CPUS.get(machine, machine), "{}.{}".format(*sys.version_info))


def prepare(needs: Needs) -> Path:
    """The runtime for this machine's Python. Its `bin` holds `python` and `python3`."""
    if needs.image:
        raise Unsupported(f"the image {needs.image} needs --sandbox docker")
    if needs.node:
        node()
    return runtime.runtime(f"{PYTHON} {sys.version}", _finish)


@cache
def node() -> Path:
    """The program itself, since what is on PATH may be a version manager's shim."""
    advice = f"Install Node.js {OLDEST_NODE} or newer, or use --sandbox docker."
    try:
        said = subprocess.check_output(["node", "-p", "process.versions.node + ' ' + process.execPath"], text=True)
    except (OSError, subprocess.CalledProcessError):
        raise LabError(f"This agent needs node, and none on PATH works. {advice}") from None
    version, _, path = said.strip().partition(" ")
    if int(version.partition(".")[0]) < OLDEST_NODE:
        raise LabError(f"The node on PATH is {version}. {advice}")
    return Path(path)


def _finish(folder: Path) -> None:
    # As an empty virtual environment, so that a job does not see what happens to be installed on this machine.
    (folder / "pyvenv.cfg").write_text(f"home = {PYTHON.parent}\ninclude-system-site-packages = false\n")
    (folder / "bin").mkdir()
    for name in ("python", "python3"):
        (folder / "bin" / name).symlink_to(PYTHON)
    # Some Pythons ship without bytecode and write it on first import, which they cannot do inside.
    first_import = "import runpy, site, encodings.idna, stage.relay, " + ", ".join(runtime.LIBRARIES)
    for arguments in ([*runtime.COMPILE, "."], ["-c", first_import]):
        done = subprocess.run([PYTHON, "-S", *arguments], cwd=folder, env={}, input="", capture_output=True, text=True)
        if done.returncode:
            raise LabError(f"{PYTHON} cannot run the stage: {last_line(done.stdout + done.stderr)}")
