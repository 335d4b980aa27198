"""Where the lab keeps things on this machine."""

import os
from pathlib import Path

PACKAGE = Path(__file__).parent


def shipped(folder: str) -> Path:
    """A data folder: inside the package in a wheel, beside it in a checkout."""
    packaged = PACKAGE / "shipped" / folder
    return packaged if packaged.is_dir() else PACKAGE.parent / folder


def cache() -> Path:
    if chosen := os.environ.get("LAB_CACHE"):
        return Path(chosen).absolute()
    import platformdirs

    return platformdirs.user_cache_path("compaction-lab")
