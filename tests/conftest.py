"""Markers for tests that need more than Python. They skip and say why, or fail if LAB_TESTS_REQUIRE=1.

Tests share the user's cache, so that each agent release is installed once.
"""

import os
import shutil
from functools import cache

import pytest

from lab import sandboxes
from lab.errors import LabError

NEEDS = {
    "docker": "needs a Docker engine",
    "bubblewrap": "needs a bubblewrap that may make namespaces",
    "npm": "needs Node.js and npm",
}


def pytest_configure(config: pytest.Config) -> None:
    for marker, meaning in NEEDS.items():
        config.addinivalue_line("markers", f"{marker}: {meaning}")


@pytest.hookimpl(tryfirst=True)  # before any fixture is made
def pytest_runtest_setup(item: pytest.Item) -> None:
    for marker in NEEDS:
        if item.get_closest_marker(marker) and (reason := why_missing(marker)):
            if os.environ.get("LAB_TESTS_REQUIRE") == "1":
                pytest.fail(f"{reason} (LAB_TESTS_REQUIRE=1 forbids skipping)", pytrace=False)
            pytest.skip(reason)


@cache
def why_missing(marker: str) -> str | None:
    if marker == "npm":
        return None if shutil.which("npm") else "npm is not on PATH. Install Node.js 20 or newer."
    try:
        sandboxes.load(marker)
    except LabError as error:
        return str(error)
    return None
