"""Runs inside the lab's image: copies its Python and Node, with their libraries and loader, to the current folder.

Mounted at the place given as the argument, the copy runs in any image that has /bin/sh, whatever its libc.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

UNUSED = ("test", "tests", "site-packages", "config-*", "idlelib", "tkinter", "_tkinter*", "lib2to3", "ensurepip")

# The loader is told where to look, because LD_LIBRARY_PATH would be inherited by the image's own programs.
LAUNCHER = """#!/bin/sh
exec {place}/lib/{loader} --inhibit-cache --library-path {place}/lib --argv0 {place}/bin/{name} \\
    {place}/libexec/{program} "$@"
"""


def export(place: str) -> None:
    for folder in ("bin", "lib", "libexec"):
        os.mkdir(folder)
    stdlib = Path(sysconfig.get_path("stdlib"))
    copy = Path("lib", stdlib.name)
    shutil.copytree(stdlib, copy, ignore=shutil.ignore_patterns(*UNUSED), ignore_dangling_symlinks=True)

    programs = {"python": sys.executable} | ({"node": node} if (node := shutil.which("node")) else {})
    linked = subprocess.check_output(["ldd", *programs.values(), *copy.glob("lib-dynload/*.so")], text=True)
    for library in set(re.findall(r"(/\S+) \(0x", linked)):
        shutil.copy(library, "lib")
    loader = next(Path("lib").glob("ld-*")).name

    for program, source in programs.items():
        shutil.copy(source, Path("libexec", program))
        for name in (program, "python3") if program == "python" else (program,):
            Path("bin", name).write_text(LAUNCHER.format(place=place, loader=loader, name=name, program=program))
            Path("bin", name).chmod(0o755)


if __name__ == "__main__":
    export(sys.argv[1])
