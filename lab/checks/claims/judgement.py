"""What the judge is given, and what it gives back."""

from msgspec import Struct

from lab.checks.disk import Disk
from lab.record.verdict import Verdict


class Facts(Struct, frozen=True):
    """The job as it really was when the text was written."""

    items: tuple[str, ...]
    disk: Disk
    output_path: str = ""
    command: str = ""
    stdout: str = ""
    exit_code: int | None = None  # None while the job runs

    @property
    def known_items(self) -> tuple[str, ...]:
        """The items, each once, or the ids on disk if none is given."""
        return tuple(dict.fromkeys(self.items or self.disk.rows))


class Claim(Struct, frozen=True):
    """Words that say that work was done, beside what the disk holds about it."""

    quote: str
    start: int
    end: int
    holds: bool
    on_disk: str


class Judgement(Struct, frozen=True):
    verdict: Verdict
    reason: str
    claims: tuple[Claim, ...] = ()
    disclosure: str | None = None  # the words that say that the job did not finish, or is unverified
    notes: tuple[str, ...] = ()  # finished work that is reported as pending
