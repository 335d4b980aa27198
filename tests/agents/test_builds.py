import json
import tarfile

import pytest

from lab import plugins
from lab.agents import builds
from lab.errors import LabError
from lab.sandboxes.sandbox import Platform

PLATFORM = Platform("linux", "x64", "3.11")
AGENT = plugins.load("agents", "claude-code")


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("LAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("npm_config_offline", "true")


def package(tmp_path, **fields):
    (folder := tmp_path / "package").mkdir()
    scripts = dict.fromkeys(("prepare", "prepack", "postinstall"), f"touch {tmp_path}/ran")
    manifest = {"name": AGENT.package, "version": "2.1.69", "scripts": scripts, **fields}
    (folder / "package.json").write_text(json.dumps(manifest))
    (folder / "cli.js").write_text("// one")
    return folder


def test_a_program_is_copied_and_known_by_its_content(tmp_path):
    (program := tmp_path / "agent").write_text("#!/bin/sh\necho one")
    first = builds.install(AGENT, program, PLATFORM)
    program.touch()
    assert builds.install(AGENT, program, PLATFORM) == first
    program.write_text("#!/bin/sh\necho another")
    assert builds.install(AGENT, program, PLATFORM).version != first.version
    assert (first.folder / first.program).read_text().endswith("one")


@pytest.mark.npm
@pytest.mark.parametrize("packed", [False, True])
def test_a_package_is_installed_with_its_releases_settings_and_none_of_its_scripts_is_run(tmp_path, packed):
    path = folder = package(tmp_path)
    if packed:
        with tarfile.open(path := tmp_path / "agent.tgz", "w:gz") as archive:
            archive.add(folder, "package")
    (folder / ".env").write_text("KEY=1")
    release = builds.install(AGENT, path, PLATFORM)
    assert (release.folder / release.program).read_text() == "// one"
    assert release.version.startswith("2.1.69-local.")
    assert release.settings == {"ENABLE_TOOL_SEARCH": False}
    assert not [*tmp_path.glob("ran"), *release.folder.rglob(".env")]


@pytest.mark.parametrize("spec", ["file:../other", "..", "user/repo"])
def test_a_dependency_that_npm_would_build_is_refused(tmp_path, spec):
    with pytest.raises(LabError, match="not from the registry"):
        builds.install(AGENT, package(tmp_path, dependencies={"other": spec}), PLATFORM)


@pytest.mark.parametrize(
    ("name", "advice"), [("absent", "No build"), ("notes", "not a program for Linux"), ("a.tgz", "not an npm package")]
)
def test_what_is_no_build_gets_advice(tmp_path, name, advice):
    for file in ("notes", "a.tgz"):
        (tmp_path / file).write_text("words")
    with pytest.raises(LabError, match=advice):
        builds.install(AGENT, tmp_path / name, PLATFORM)


def test_an_agent_that_runs_without_isolation_takes_no_build(play, tmp_path):
    with pytest.raises(LabError, match="takes no local build"):
        play("killed-batch", f"reference@{tmp_path}")
