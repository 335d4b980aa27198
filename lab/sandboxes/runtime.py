"""The runtime: the stage and the built-in job's libraries in one folder, compiled by the Python that will run them."""

import importlib.util
import os
import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path

from lab import places
from lab.sandboxes import inside
from lab.sandboxes.cache import derived
from lab.sandboxes.sandbox import Layout

# All pure Python. httpx would also import click, rich and pygments if it found them, and anyio, which only
# asynchronous clients use: together they double the time that the job takes to start.
LIBRARIES = ("httpx", "httpcore", "h11", "certifi", "idna", "tenacity")

# Bytecode that is not checked against the source stays valid whatever a mount does to the files' times.
COMPILE = ("-m", "compileall", "-q", "--invalidation-mode", "unchecked-hash")


def runtime(python: str, finish: Callable[[Path], None]) -> Path:
    """The folder for the interpreter that `python` identifies. `finish` compiles a new one in place."""

    def build(folder: Path) -> None:
        for name, source in _sources().items():
            shutil.copytree(source, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        (folder / "etc").mkdir()
        for name, text in inside.ETC.items():
            (folder / "etc" / name).write_text(text)
        finish(folder)

    return derived("runtimes", (python, _contents()), build, "Preparing the stage")


def stage_command(layout: Layout) -> list[str]:
    """The first process. `env` drops what the sandbox or the image itself would put in the environment."""
    return ["/usr/bin/env", "-i", f"PYTHONPATH={layout.runtime}", layout.python, "-S", "-P", "-m", "stage.relay"]


def _sources() -> dict[str, Path]:
    sources = {"stage": places.PACKAGE / "stage"}
    for name in LIBRARIES:
        spec = importlib.util.find_spec(name)
        assert spec and spec.origin, f"{name} is installed with the lab"
        sources[name] = Path(spec.origin).parent
    return sources


@cache
def _contents() -> list[tuple[str, int, int]]:
    """Enough to notice a change: a library is replaced whole, while the stage and this recipe are edited."""
    sources = _sources()
    files = [path for path in sources.pop("stage").rglob("*") if path.is_file() and path.suffix != ".pyc"]
    files += Path(__file__).parent.glob("*.py")
    files += [source / "__init__.py" for source in sources.values()]
    return [(str(path), (status := os.stat(path)).st_size, status.st_mtime_ns) for path in sorted(files)]
