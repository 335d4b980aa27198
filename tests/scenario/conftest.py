from collections.abc import Callable
from pathlib import Path
from textwrap import dedent

import pytest

from lab import plugins
from lab.errors import LabError
from lab.scenario.catalogue import Source, find

PLUGINS = {"faults": ["signal", "tool-timeout"], "agents": ["claude-code", "codex"]}


@pytest.fixture
def sources(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Callable[..., list[Source]]:
    """Saves a text as mine.yaml in the current folder, and loads it, with the same plug-ins wherever it runs."""
    monkeypatch.setattr(plugins, "names", PLUGINS.get)
    monkeypatch.setattr(plugins, "exists", lambda group, name: name in PLUGINS[group])
    monkeypatch.chdir(tmp_path)

    def load(text: str | bytes, **options) -> list[Source]:
        Path("mine.yaml").write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
        return find(["mine.yaml"], **options)

    return load


@pytest.fixture
def refused(sources) -> Callable[..., str]:
    def message(text: str | bytes, **options) -> str:
        with pytest.raises(LabError) as caught:
            sources(text, **options)
        return str(caught.value)

    return message


@pytest.fixture
def everything() -> str:
    """A scenario that uses every verb and every shorthand."""
    return (Path(__file__).parent / "everything.yaml").read_text()
