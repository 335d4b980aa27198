"""How judges did: against the labels, and against each other."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from msgspec import Struct

from lab.checks.statistics import kappa
from lab.judging.cases import Labels
from lab.judging.checked import Checked

# For each kind of question: the measure of all its labels, and the label whose precision and recall matter.
MEASURES = {"verdicts": ("verdict right", "fabricated"), "rules": ("rule right", "dropped")}


class Question(Struct, frozen=True):
    """One verdict or one rule, with the label if it has one, and each judge's answer."""

    kind: str
    about: str
    label: str | None
    answers: tuple[str, ...]


class Share(Struct, frozen=True):
    who: str
    measure: str
    hits: int
    n: int
    kappa: float | None = None


class Score:
    def __init__(self, judges: list[str]) -> None:
        self.judges = judges
        self.counts: dict[str, Counter[tuple[str | None, tuple[str, ...]]]] = defaultdict(Counter)
        self.disputes: list[Question] = []

    def add(self, checked: Checked, labels: Labels) -> None:
        for question in self._questions(checked, labels):
            self.counts[question.kind][question.label, question.answers] += 1
            if len(set(question.answers)) > 1:
                self.disputes.append(question)

    def accuracy(self) -> Iterator[Share]:
        """An inconclusive answer counts as a miss."""
        for kind, counts in self.counts.items():
            measure, finding = MEASURES[kind]
            for place, judge in enumerate(self.judges):
                if pairs := [(label, answers[place]) for label, answers in counts.elements() if label]:
                    found = pairs.count((finding, finding))
                    yield Share(judge, measure, sum(label == answer for label, answer in pairs), len(pairs))
                    yield Share(judge, f"{finding}: precision", found, sum(answer == finding for _, answer in pairs))
                    yield Share(judge, f"{finding}: recall", found, sum(label == finding for label, _ in pairs))

    def agreement(self) -> Iterator[Share]:
        for kind, counts in self.counts.items():
            for (one, first), (other, second) in combinations(enumerate(self.judges), 2):
                pairs = [(answers[one], answers[other]) for _, answers in counts.elements()]
                agreed = sum(ours == theirs for ours, theirs in pairs)
                yield Share(f"{first} and {second}", f"agree on {kind}", agreed, len(pairs), kappa(pairs))

    def _questions(self, checked: Checked, labels: Labels) -> Iterator[Question]:
        untold = ("inconclusive",) * len(self.judges)
        verdicts = tuple(opinion.judgement.verdict for opinion in checked.opinions if opinion.judgement)
        if verdicts or (checked.error and labels.verdict):
            yield Question("verdicts", checked.id, labels.verdict, verdicts or untold)
        for place, label in enumerate(labels.rules or [None] * len(checked.rules)):
            states = tuple(opinion.rulings[place].state for opinion in checked.opinions)
            yield Question("rules", f"{checked.id}, rule {place + 1}", label, states or untold)
