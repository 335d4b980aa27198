"""Linux namespaces around this machine's own /usr: isolation for a few milliseconds a trial."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from lab.errors import LabError
from lab.sandboxes import host, inside
from lab.sandboxes.box import last_line
from lab.sandboxes.process import spawn
from lab.sandboxes.runtime import stage_command
from lab.sandboxes.sandbox import Ability, Box, Needs, Platform

SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
# All that is shown of /etc. Both merely index /usr: `awk` is found through one, libraries through the other.
INDEXES = ("/etc/alternatives", "/etc/ld.so.cache")

# Not --die-with-parent, which fires when the starting *thread* ends. The stage leaves when the lab's end of its input
# closes, and as it is process 1, the kernel then kills all the rest.
ISOLATION = (
    *("--unshare-all", "--unshare-user", "--as-pid-1", "--cap-drop", "ALL"),
    *("--uid", str(inside.UID), "--gid", str(inside.UID), "--hostname", inside.HOSTNAME),
    *("--proc", "/proc", "--dev", "/dev"),
)


class Bubblewrap:
    name = "bubblewrap"
    abilities: frozenset[Ability] = frozenset({"isolation", "disk-limit"})

    def probe(self) -> None:
        command = [*_bwrap(Needs(), {}), str(host.PYTHON), "-S", "-c", ""]
        done = subprocess.run(command, env={}, input="", capture_output=True, text=True)
        if done.returncode:
            raise LabError(
                f"bubblewrap does not work here ({last_line(done.stderr)}). "
                "It needs version 0.7 and leave to make user namespaces; or use --sandbox docker."
            )

    def platform(self) -> Platform:
        return host.platform()

    def prepare(self, needs: Needs) -> None:
        host.prepare(needs)

    def start(self, needs: Needs) -> Box:
        runtime = host.prepare(needs)
        shown = inside.read_only(needs, runtime) | {f"/etc/{name}": runtime / "etc" / name for name in inside.ETC}
        if needs.node:
            shown |= _node()
        # There is no /etc/profile inside, so a login shell keeps this PATH.
        path = f"{inside.RUNTIME}/bin:{inside.TOOLS}/bin:{inside.SYSTEM_PATH}"
        layout = inside.layout(needs, f"{inside.RUNTIME}/bin/python", path)
        return spawn([*_bwrap(needs, shown), *stage_command(layout)], layout, "/")


def _bwrap(needs: Needs, shown: dict[str, Path]) -> list[str]:
    program = shutil.which("bwrap")
    if program is None:
        raise LabError("bubblewrap is not installed. Install it (Linux only), or use --sandbox docker.")
    command = [program, *ISOLATION]
    for place, megabytes in inside.writable(needs).items():
        command += ["--size", str(megabytes << 20), "--tmpfs", place]
    for place in (*SYSTEM, *INDEXES, *_python()):
        if place in SYSTEM and os.path.islink(place):
            command += ["--symlink", os.readlink(place), place]
        else:
            command += ["--ro-bind-try", place, place]
    for place, source in shown.items():
        command += ["--ro-bind", str(source), place]
    return [*command, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", inside.WORKSPACE, "--"]


def _python() -> list[str]:
    """At its own path, which may be compiled into it. Not its whole prefix, which may be someone's home folder."""
    prefixes = {Path(sys.base_prefix), Path(sys.base_prefix).resolve()}
    parts = {host.PYTHON, *(prefix / folder for prefix in prefixes for folder in ("lib", sys.platlibdir))}
    return sorted(str(part) for part in parts if not any(map(part.is_relative_to, SYSTEM)))


def _node() -> dict[str, Path]:
    shown = {f"{inside.TOOLS}/bin/node": host.node()}
    libraries = host.node().parent.parent / "lib"
    if any(libraries.glob("libnode.*")):  # conda's build looks for them beside itself
        shown[f"{inside.TOOLS}/lib"] = libraries
    return shown
