from typing import Protocol

from lab.record.conversation import Request


class Model(Protocol):
    name: str
    stand_in: bool

    def write(self, request: Request) -> str:
        """The summary or answer that the request asks for. Raises Broken."""

    def sees_progress(self, printed: str) -> bool:
        """False if this model could make nothing of a job's output, so that its silence would prove nothing."""
        return True
