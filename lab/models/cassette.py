"""A live model's exchanges, one JSON object a line. It holds no address, header or key."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import replace

from lab.errors import LabError
from lab.record.conversation import Reply, Request

FORMAT = 1


class Take(msgspec.Struct, frozen=True):
    format: int
    model: str
    request: Request
    reply: Reply


def append(path: Path, model: str, request: Request, reply: Reply) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab", buffering=0) as file:  # one write, so that lines from many trials never mix
        file.write(msgspec.json.encode(Take(FORMAT, model, replace(request, tools=()), reply)) + b"\n")


def read(path: Path) -> Iterator[Take]:
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if not line.strip():
                continue
            try:
                take = msgspec.json.decode(line.decode("utf-8-sig"), type=Take)
            except (msgspec.DecodeError, UnicodeError) as error:
                if number > 1 and not line.endswith(b"\n"):
                    return  # the lab was stopped as it wrote
                raise LabError(f"{path}:{number}: not a line of a cassette: {error}") from error
            if take.format > FORMAT:
                raise LabError(
                    f"{path}:{number}: format {take.format} is newer than this lab's. Upgrade compaction-lab."
                )
            yield take
