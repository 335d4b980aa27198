import os
import subprocess
import sys

import pytest

from lab import sandboxes
from lab.errors import LabError


def test_a_trial_that_needs_nothing_runs_locally():
    assert sandboxes.lightest(frozenset()).name == "local"


@pytest.mark.bubblewrap
def test_isolation_alone_takes_bubblewrap():
    assert sandboxes.lightest(frozenset({"isolation"})).name == "bubblewrap"


@pytest.mark.docker
def test_an_image_takes_docker():
    assert sandboxes.lightest(frozenset({"isolation", "images"})).name == "docker"


def test_an_unknown_sandbox_is_answered_with_the_known_ones():
    with pytest.raises(LabError, match="bubblewrap"):
        sandboxes.load("chroot")


def test_when_none_serves_one_line_tells_what_is_wrong_with_each(tmp_path):
    forbidden = tmp_path / "bwrap"
    forbidden.write_text("#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2\nexit 1\n")
    forbidden.chmod(0o755)
    bare = os.environ | {"PATH": str(tmp_path), "DOCKER_HOST": f"unix://{tmp_path}/none"}
    script = "from lab.sandboxes import lightest; lightest(frozenset({'isolation'}))"
    said = subprocess.run([sys.executable, "-c", script], env=bare, capture_output=True, text=True).stderr
    line = said.splitlines()[-1]
    assert all(part in line for part in ("offers isolation", "No permissions to create", "Start Docker"))
