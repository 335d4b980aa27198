import shutil
import zipfile
from pathlib import Path

import pytest
import yaml

TOY = Path(__file__).with_name("toy.py")
DESCRIPTION = {
    "install": {"folder": "src", "program": "toy.py"},
    "dialect": "chat",
    "start": ["{session}", "{prompt}"],
    "resume": ["{session}", "{prompt}"],
    "files": {"~/toy.json": {"url": "{api}/v1", "limit": "{limit}"}},
    "settings": {"limit": 5000},
    "shell": {"tool": "sh", "arguments": {"line": "{command}"}},
    "summary": {"prompt": "Sum it all up"},
    "compact": {"tokens": 9000},
}


@pytest.fixture
def describe(tmp_path):
    """Writes the toy agent's description, with some keys changed or, for None, left out, and returns its path."""
    (tmp_path / "src").mkdir()
    shutil.copy(TOY, tmp_path / "src")

    def describe(**changes):
        keys = {key: value for key, value in (DESCRIPTION | changes).items() if value is not None}
        lines = [
            f"{key}: {yaml.safe_dump([value], default_flow_style=True, width=999)[1:-2]}\n"
            for key, value in keys.items()
        ]
        (path := tmp_path / "toy.agent.yaml").write_text("".join(lines))
        return str(path)

    return describe


@pytest.fixture
def index(tmp_path, monkeypatch):
    """An empty cache, and a folder that is pip's only source of packages."""
    (folder := tmp_path / "index").mkdir()
    monkeypatch.setenv("LAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    return folder


@pytest.fixture
def publish(index):
    """Puts a wheel of one module in the index."""

    def publish(name, version="1.0", code="", tag="py3-none-any", requires=(), command=None):
        needs = "".join(f"Requires-Dist: {each}\n" for each in requires)
        about = {
            "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}",
            "WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
            "entry_points.txt": f"[console_scripts]\n{command} = {name}:main\n" if command else "",
            "RECORD": "",
        }
        with zipfile.ZipFile(index / f"{name}-{version}-{tag}.whl", "w") as wheel:
            wheel.writestr(f"{name}.py", code)
            for file, text in about.items():
                wheel.writestr(f"{name}-{version}.dist-info/{file}", text)

    return publish
