"""The cache's shelf of installed releases: how each is named, and what is there."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from lab import places, plugins
from lab.sandboxes.cache import held
from lab.sandboxes.sandbox import Platform

SHELF = "agents"
FOLDER = re.compile(r"(?P<package>@?[^@]+)@(?P<version>.+)-(?P<platform>\w+-\w+)")


class Installed(Struct, frozen=True):
    agent: str  # or its package, if no adapter claims that
    version: str
    platform: str
    pinned: bool
    size: int
    used: float  # seconds since the epoch
    folder: Path

    def is_named(self, text: str) -> bool:
        return text in (self.agent, f"{self.agent}@{self.version}")


def shelve(package: str, version: str, platform: Platform, build: Callable[[Path], None]) -> Path:
    """The release's folder. If it is missing, `build` fills an empty one."""
    name = f"{package.replace('/', '+')}@{version}-{platform.os}-{platform.cpu}"
    return held(SHELF, name, build, f"Installing {package} {version}")


def installed() -> list[Installed]:
    """By agent, and then oldest release first."""
    agents = {agent.package: agent for agent in (plugins.load("agents", name) for name in plugins.names("agents"))}
    found = []
    for folder in (places.cache() / SHELF).glob("[!.]*/"):
        if parts := FOLDER.fullmatch(folder.name):
            package, version = parts["package"].replace("+", "/"), parts["version"]
            name, pinned = (agents[package].name, agents[package].pinned) if package in agents else (package, None)
            with suppress(FileNotFoundError):  # another lab is pruning
                size, used = _size(folder), folder.stat().st_mtime
                found.append(Installed(name, version, parts["platform"], version == pinned, size, used, folder))
    return sorted(found, key=lambda each: (each.agent, [*map(int, re.findall(r"\d+", each.version))], each.platform))


def _size(folder: Path) -> int:
    return sum(os.lstat(os.path.join(parent, name)).st_size for parent, _, names in os.walk(folder) for name in names)
