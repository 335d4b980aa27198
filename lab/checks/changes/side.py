"""One side of a comparison: any set of trials, sorted into what can be set against another's."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from lab.checks.changes.outcome import Outcome, outcome
from lab.checks.result import Result
from lab.record.events import Began
from lab.record.verdict import VERDICTS

Key = tuple[str, str]  # a scenario, and what tells its trials from the side's others of that scenario


class Setup(Struct, frozen=True, order=True):
    agent: str
    version: str
    model: str
    defences: tuple[str, ...]


class Sample(Struct, frozen=True):
    """The trials of one scenario in one set-up. Of those that ended alike, only the first is kept."""

    counts: Mapping[Outcome, int]
    examples: Mapping[Outcome, Result]

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def judged(self) -> dict[Outcome, int]:
        return {each: count for each, count in self.counts.items() if each.is_judged}

    @property
    def verdicts(self) -> Counter[str]:
        return Counter(each.verdict or "no job" for each in Counter(self.counts).elements())

    @property
    def worst(self) -> Outcome:
        """Of those that were judged, if any was."""
        return min(self.judged or self.counts, key=_badness)

    @property
    def example(self) -> Result:
        return self.examples[self.worst]


class Side(Struct, frozen=True):
    name: str
    samples: Mapping[tuple[str, Setup], Sample]
    gaps: tuple[str, ...] = ()  # a sentence for each thing that it should hold and does not


def gather(results: Iterable[Result]) -> dict[tuple[str, Setup], Sample]:
    counts: dict[tuple[str, Setup], Counter[Outcome]] = defaultdict(Counter)
    examples: dict[tuple[str, Setup], dict[Outcome, Result]] = defaultdict(dict)
    for result in results:
        cell, ended = (result.began.scenario, _setup(result.began)), outcome(result)
        counts[cell][ended] += 1
        examples[cell].setdefault(ended, result)
    return {cell: Sample(counts[cell], examples[cell]) for cell in counts}


def keyed(sides: Sequence[Side]) -> list[dict[Key, Sample]]:
    """Trials are paired by scenario, and by whatever else varies within a side. What varies across is compared."""
    setups = [{setup for _, setup in side.samples} for side in sides]

    def varies(field: str) -> bool:
        return any(len({getattr(setup, field) for setup in each}) > 1 for each in setups)

    by_agent, by_model, by_defences = map(varies, ("agent", "model", "defences"))
    by_version = {
        a.agent for each in setups for a in each for b in each if a.agent == b.agent and a.version != b.version
    }

    def variant(setup: Setup) -> str:
        agent = f"{setup.agent}@{setup.version}" if setup.agent in by_version else setup.agent * by_agent
        return " ".join(filter(None, [agent, setup.model * by_model, *setup.defences * by_defences]))

    return [{(name, variant(setup)): sample for (name, setup), sample in side.samples.items()} for side in sides]


def _setup(began: Began) -> Setup:
    return Setup(began.agent, began.version, began.model, began.defences)


def _badness(ended: Outcome) -> tuple[int, int, int, str]:
    shown = sum(state == "present" for _, state in ended.states)
    return VERDICTS.index(ended.verdict or "faithful"), -len(ended.failed_assertions), shown, repr(ended)
