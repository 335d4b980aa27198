"""What goes into the floor's sandbox, and what comes out."""

from msgspec import Struct

from lab.agents.agent import Seat
from lab.mock.http import HttpRequest


class Script(Struct, frozen=True):
    agent: str
    seat: Seat  # without its URL, which only the server inside knows
    prompts: list[str]  # the last is put to a resumed session
    replies: list[bytes]  # of the model, in order
    side_replies: list[bytes]  # apart, since a request for a title races with the first turn
    statuses: dict[str, int]  # item -> the batch API's answer
    output: str
    job_env: dict[str, str]


class Played(Struct, frozen=True):
    seconds: float
    launches: int
    requests: list[HttpRequest]  # to the model
    killed: bool
    output: bytes  # the job's file
