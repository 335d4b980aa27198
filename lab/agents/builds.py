"""Local builds of an agent: a program, an npm tarball or a package's folder. None of it runs on this machine."""

import hashlib
import os
import re
import shutil
import tarfile
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from lab import places
from lab.agents.agent import Agent, Release
from lab.agents.described.installing import is_written_in
from lab.agents.releases import ARCHIVES, EXACT, install_tarball
from lab.agents.shelf import shelve
from lab.errors import LabError
from lab.sandboxes.sandbox import Platform

MANIFEST = "package.json"
LEFT_OUT = (".git", ".env", ".env.*", ".npmrc", "node_modules", "reports/runs")
LINUX_PROGRAMS = (b"\x7fELF", b"#!")
# A version, a range or an alias. To get a dependency from git or from a folder, npm would run its scripts.
FROM_REGISTRY = re.compile(r"(npm:(@[\w.-]+/)?[\w.-]+@)?(?!\.)[\w.^~<>=|*+ -]*")


class _Manifest(msgspec.Struct, frozen=True, rename="camel"):
    name: str
    version: str
    dependencies: dict[str, str] = {}
    optional_dependencies: dict[str, str] = {}
    peer_dependencies: dict[str, str] = {}


def install(agent: Agent, path: Path, platform: Platform) -> Release:
    """A copy in the cache, whose version ends in a digest of its content."""
    if agent.trusted:
        raise LabError(f"{agent.name} may run without isolation, so it takes no local build. Leave out @{path}.")
    if not (path.is_dir() or path.is_file()):
        raise LabError(f"No build of {agent.name} is at {path}. Name a program, an npm tarball or a package's folder.")
    is_package = path.is_dir() or path.name.endswith(ARCHIVES)
    return replace((_package if is_package else _program)(agent, path, platform), origin=path)


def _program(agent: Agent, path: Path, platform: Platform) -> Release:
    def build(folder: Path) -> None:
        shutil.copyfile(path, folder / path.name).chmod(0o755)

    node = is_written_in("node", path)
    with path.open("rb") as file:
        if not (node or file.read(4).startswith(LINUX_PROGRAMS)):
            raise LabError(f"{path} is not a program for Linux. Build it for {platform.os}-{platform.cpu}.")
    version = f"local.{_digest(path.parent, [path])}"
    return Release(version, shelve(agent.package or agent.name, version, platform, build), path.name, node)


def _package(agent: Agent, path: Path, platform: Platform) -> Release:
    manifest = _manifest(path)
    root, files = (path, _files(path)) if path.is_dir() else (path.parent, [path])

    def write(tarball: Path) -> None:
        if path.is_file():
            shutil.copyfile(path, tarball)
            return
        # Packed here, because npm runs a folder's `prepare` script even when told to run none.
        with tarfile.open(tarball, "w", dereference=True) as archive:
            for file in files:
                archive.add(file, f"package/{file.relative_to(root)}")

    version = f"{manifest.version.partition('-')[0]}-local.{_digest(root, files)}"
    folder = install_tarball(agent.package or manifest.name, version, platform, write)
    try:
        release = agent.install(version, platform)
    except (LabError, OSError, KeyError):
        release = Release(version)
    if not (folder / release.program).is_file():
        raise LabError(
            f"{path} ({manifest.name}) holds no {agent.name} for {platform.os}-{platform.cpu}. "
            "If its program is in a package of its own, name that package or the program."
        )
    return release


def _manifest(path: Path) -> _Manifest:
    try:
        manifest = msgspec.json.decode(_read_manifest(path), type=_Manifest)
    except (OSError, EOFError, tarfile.TarError, msgspec.DecodeError) as error:
        raise LabError(f"{path} is not an npm package: {error}") from error
    if not EXACT.fullmatch(manifest.version):
        raise LabError(f"{path} has the version {manifest.version!r}. Give it one such as 1.2.3.")
    for name, spec in [
        *manifest.dependencies.items(),
        *manifest.optional_dependencies.items(),
        *manifest.peer_dependencies.items(),
    ]:
        if not FROM_REGISTRY.fullmatch(spec):
            raise LabError(f"{path} takes {name!r} from {spec!r}, and not from the registry. Bundle it in the build.")
    return manifest


def _read_manifest(path: Path) -> bytes:
    if path.is_dir():
        return (path / MANIFEST).read_bytes()
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isfile() and Path(member.name).parts[1:] == (MANIFEST,) and (file := archive.extractfile(member)):
                return file.read()
    raise FileNotFoundError(f"it holds no {MANIFEST}")


def _files(root: Path) -> list[Path]:
    """Without keys, history, installed dependencies and links, which may lead anywhere."""

    def is_taken(path: Path) -> bool:
        return not (any(map(path.match, LEFT_OUT)) or path.is_symlink() or path == places.cache())

    found: list[Path] = []
    for parent, folders, names in os.walk(root):
        folders[:] = [name for name in folders if is_taken(Path(parent, name))]
        found += (path for name in names if is_taken(path := Path(parent, name)) and path.is_file())
    return sorted(found)


def _digest(root: Path, files: list[Path]) -> str:
    whole = hashlib.sha256()
    for file in files:
        status = file.stat()
        content = _content(file, status.st_size, status.st_ctime_ns)
        whole.update(repr((str(file.relative_to(root)), status.st_mode & 0o100, content)).encode())
    return whole.hexdigest()[:12]


@cache
def _content(file: Path, *state: int) -> str:
    """Every scenario of a run asks, and a program has hundreds of megabytes."""
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()
