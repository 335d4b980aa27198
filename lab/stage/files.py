"""The lab's hands on the sandbox's files."""

import os
import stat

MAX_SNAPSHOT = 64 << 20


def write(path: str, data: bytes, executable: bool) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "wb") as file:
        file.write(data)
    if executable:
        os.chmod(path, 0o755)


def read(path: str) -> tuple[list[tuple[str, int, float]], bytes]:
    """A file with its SQLite journal, or all files in a folder: (name, size, time written) of each, then their bytes.

    Names are relative to the folder that holds `path`.
    """
    inside = (os.path.join(folder, name) for folder, _, names in os.walk(path) for name in names)
    listing, contents, total = [], [], 0
    for found in (path, path + "-wal", path + "-journal", *sorted(inside)):
        try:
            status = os.stat(found)
        except FileNotFoundError:
            continue
        if not stat.S_ISREG(status.st_mode):
            continue
        if (total := total + status.st_size) > MAX_SNAPSHOT:
            raise OSError(f"the job's output is over {MAX_SNAPSHOT >> 20} MB")
        with open(found, "rb") as file:
            contents.append(file.read(status.st_size))
        listing.append((os.path.relpath(found, os.path.dirname(path)), len(contents[-1]), status.st_mtime))
    return listing, b"".join(contents)
