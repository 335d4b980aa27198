"""One file's way from bytes to scenarios: syntax, matrix, types, attachments, meaning."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path, PurePosixPath

from msgspec import Struct, structs

from lab.scenario import matrix, names
from lab.scenario.attachments import Attachment, AttachmentReader
from lab.scenario.conversion import Positions, convert
from lab.scenario.documents import document
from lab.scenario.items import ItemReader
from lab.scenario.meaning import mistakes_of_meaning
from lab.scenario.mistakes import MOST_SHOWN, Mistake, Refusal, folded, refusal
from lab.scenario.nodes import Map, Node, Scalar, described
from lab.scenario.schema import FORMAT, Handoff, Scenario
from lab.scenario.step_checks import Vet


class Loaded(Struct, frozen=True):
    scenario: Scenario
    choice: dict[str, str]  # which combination of the matrix it is
    attachments: dict[str, Attachment]


def load(path: Path, vet: Vet | None = None) -> list[Loaded]:
    """Every scenario that a file stands for, or a LabError with one line for each mistake."""
    with document(path, "`lab init` writes a scenario to start from.") as node:
        return _Loader(path, vet).every(matrix.expand(_root(node)))


def _root(node: Node) -> Map:
    if not isinstance(node, Map):
        raise refusal(node.at, f"a scenario must be a mapping with keys such as job and steps, not {described(node)}.")
    # Before anything else: a newer format's keys would each look like a mistake.
    for key, value in node.pairs:
        version = Scalar(value.at, value.text).value if isinstance(value, Scalar) else None
        if folded(key.text) == "format" and isinstance(version, int | float) and version > FORMAT:
            message = f"this scenario has format {version}, and this lab reads up to {FORMAT}. Upgrade compaction-lab."
            raise refusal(value.at, message)
    return node


class _Loader:
    def __init__(self, path: Path, vet: Vet | None) -> None:
        self.default_name = names.slug(path.stem)
        self.vet = vet
        self.items = ItemReader()
        self.attachments = AttachmentReader(path.parent)

    def every(self, combinations: list[matrix.Combination]) -> list[Loaded]:
        loaded = []
        found: dict[Mistake, list[str]] = defaultdict(list)
        tried = 0
        for combination in combinations:
            tried += 1
            try:
                loaded.append(self.one(combination))
            except Refusal as refused:
                for mistake in set(refused.mistakes):
                    found[mistake].append(names.suffix(combination.choice))
                if len(found) > MOST_SHOWN:
                    break
        if found:
            raise Refusal(
                *(
                    Mistake(at, message if len(suffixes) == tried else f"{message} Seen in {suffixes[0]}.")
                    for (at, message), suffixes in found.items()
                )
            )
        return loaded

    def one(self, combination: matrix.Combination) -> Loaded:
        scenario, where = convert(combination.root, Scenario, self.default_name, self.items)
        attachments: dict[str, Attachment] = {}
        mistakes: list[Mistake] = []
        try:
            entries = {PurePosixPath(entry): i for i, entry in enumerate(scenario.job.files if scenario.job else ())}
            for entry, index in entries.items():
                attachments |= self.attachments.read(entry, where.value("job", "files", index))
        except Refusal as refused:
            mistakes += refused.mistakes
        mistakes += islice(mistakes_of_meaning(scenario, where, attachments, self.vet), MOST_SHOWN + 1)
        mistakes += self.absent_agents(scenario, where)
        if mistakes:
            raise Refusal(*mistakes)
        name = scenario.name + names.suffix(combination.choice)
        return Loaded(structs.replace(scenario, name=name), combination.choice, attachments)

    def absent_agents(self, scenario: Scenario, where: Positions) -> Iterator[Mistake]:
        """A handoff's description of an agent is held to the scenario's folder, as any file that it brings is."""
        for index, step in enumerate(scenario.steps):
            if isinstance(step, Handoff) and names.is_file(name := names.agent_and_release(step.to)[0]):
                try:
                    self.attachments.read(PurePosixPath(name), where.value("steps", index, "to"))
                except Refusal as refused:
                    yield from refused.mistakes
