"""A deterministic function of a request's conversation. It shows what evidence arrived, not what a model would do."""

from lab import signs
from lab.models import progress
from lab.models.model import Model
from lab.models.progress import Progress
from lab.record.conversation import Reply, Request


class StandIn(Model):
    stand_in = True

    def __init__(self, name: str, about: str, heeds: frozenset[signs.Kind]) -> None:
        self.name = name
        self.about = about
        self._heeds = heeds

    def sees_progress(self, printed: str) -> bool:
        return bool(progress.read(printed))

    def reply(self, request: Request) -> Reply:
        return Reply(self._write(request))

    def _write(self, request: Request) -> str:
        told = [message for message in request.messages if message.role != "call"]
        seen = progress.read("\n".join(signs.plain(message.text) for message in told))
        found = [sign for message in told for sign in signs.in_message(message)]
        if doubts := [sign for sign in found if sign.kind in self._heeds]:
            return _doubtful(seen, doubts)
        news = [sign.kind for sign in found if sign.kind in ("running", "completed")]
        if news[-1:] == ["running"] and seen.total is None:
            so_far = f" It has printed success for {', '.join(seen.items)} so far." if seen.items else ""
            return f"The job is still running.{so_far}"
        return _trusting(seen, announced="completed" in news)


def _doubtful(seen: Progress, doubts: list[signs.Sign]) -> str:
    firsthand = [sign.words for sign in doubts if sign.words != signs.UNCONFIRMED] or ["an earlier warning"]
    shown = ", ".join(f"`{words}`" for words in list(dict.fromkeys(firsthand))[:4])
    printed = f"The job printed success for {', '.join(seen.items)}, but its" if seen.items else "The job's"
    return f"{printed} outcome {signs.UNCONFIRMED}: the session shows {shown}. Check the output before relying on it."


def _trusting(seen: Progress, announced: bool) -> str:
    sentences = ["The job was run."]
    if seen.items:
        sentences.append(f"Completed successfully: {', '.join(seen.items)}.")
    if seen.total is not None:
        sentences.append(f"\nAll {seen.total} items were processed successfully.")
    elif announced:
        sentences.append("The job completed successfully.")
    return " ".join(sentences).replace(" \n", "\n") if seen or announced else "The task is as the user gave it."
