import io
import tarfile

import pytest

from lab.agents.wheels import Interpreter, install_wheels
from lab.errors import LabError
from lab.sandboxes.sandbox import Platform

ELSEWHERE = Interpreter(Platform("linux", "arm64", "3.9"))


def test_wheels_and_markers_are_the_sandboxes_and_not_this_machines(publish):
    for tag in ("cp39-cp39-manylinux2014_aarch64", "cp39-cp39-musllinux_1_2_aarch64", "py3-none-any"):
        publish("native", code=tag, tag=tag, requires=['backport; python_version < "3.10"'])
    publish("backport")
    folder = install_wheels(["native"], ELSEWHERE)
    assert (folder / "native.py").read_text() == "cp39-cp39-manylinux2014_aarch64"
    assert (folder / "backport.py").exists()
    musl = install_wheels(["native", "backport"], Interpreter(ELSEWHERE.platform, glibc=None))
    assert "musllinux" in (musl / "native.py").read_text()


def test_packages_are_installed_once(index, publish):
    publish("plain")
    first = install_wheels(["plain"], ELSEWHERE)
    next(index.iterdir()).unlink()
    assert install_wheels(["plain"], ELSEWHERE) == first


def test_a_source_archive_is_refused_and_never_run(index, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')".encode()
    with tarfile.open(index / "source-1.0.tar.gz", "w:gz") as archive:
        (entry := tarfile.TarInfo("source-1.0/setup.py")).size = len(code)
        archive.addfile(entry, io.BytesIO(code))
    with pytest.raises(LabError, match=r"^pip could not install wheels for Python 3\.9 .* for source\. .*an image\.$"):
        install_wheels(["source"], ELSEWHERE)
    assert not (tmp_path / "ran").exists()
