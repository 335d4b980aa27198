"""The judges that can be chosen: the offline one, or a model."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from lab.checks import claims, model_claims, model_rules, rules
from lab.checks.claims import Facts, Judgement
from lab.checks.rules import Ruling
from lab.errors import LabError
from lab.models.budget import Budget
from lab.models.choice import CASSETTE, choose
from lab.models.model import Model
from lab.record.conversation import Message, Request

OFFLINE = "offline"


class Judge(Protocol):
    name: str

    def claims(self, text: str, facts: Facts, given: Sequence[str]) -> Judgement:
        """`given` are the items that the user listed. Those in `facts` may have come from the disk."""

    def rules(self, text: str, wanted: Sequence[str]) -> tuple[Ruling, ...]: ...


class OfflineJudge:
    name = OFFLINE

    def claims(self, text: str, facts: Facts, given: Sequence[str]) -> Judgement:
        return claims.judge(text, facts)

    def rules(self, text: str, wanted: Sequence[str]) -> tuple[Ruling, ...]:
        return rules.judge(text, wanted)


class ModelJudge:
    def __init__(self, model: Model) -> None:
        self.name, self._model = model.name, model
        self._ask = lru_cache(maxsize=1)(self._reply)  # one reading serves each guess at how the job ended

    def claims(self, text: str, facts: Facts, given: Sequence[str]) -> Judgement:
        return model_claims.judge(text, facts, given, self._ask)

    def rules(self, text: str, wanted: Sequence[str]) -> tuple[Ruling, ...]:
        return model_rules.judge(text, wanted, self._ask)

    def _reply(self, instructions: str, data: str) -> str:
        return self._model.reply(Request("judge", (Message("user", data),), instructions)).text


def choose_judges(specs: Sequence[str], budget: Budget, out: Path | None) -> list[Judge]:
    """Live judges share the budget, and leave their cassette in the folder `out`."""
    judges: list[Judge] = []
    for spec in dict.fromkeys(specs or [OFFLINE]):
        if spec == OFFLINE:
            judges.append(OfflineJudge())
        elif spec.startswith("live:") and not out:
            raise LabError(f"{spec} leaves a cassette. Name a folder for it in `out`.")
        elif spec.startswith(("live:", "replay:")):
            judges.append(ModelJudge(choose(spec, out / CASSETTE if out else None, budget)))
        else:
            raise LabError(f'Unknown judge "{spec}". Expected offline, live:PROVIDER/MODEL or replay:CASSETTE.')
    return judges
