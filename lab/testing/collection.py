"""A scenario file as tests: one for each combination of its matrix, agent and model."""

from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

from lab.errors import LabError
from lab.faults.fault import mistake
from lab.scenario.catalogue import find
from lab.testing.settings import Cast, settings
from lab.testing.trials import Trials


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            sources = find([str(self.path)], mistake)
        except LabError as error:
            raise self.CollectError(str(error)) from None
        for source in sources:
            for cast in settings(self.config).casts:
                name = f"{source.scenario.name}[{cast.label()}]"
                yield ScenarioTest.from_parent(self, name=name, callobj=_test(source.reference, cast))


class ScenarioTest(pytest.Function):
    """A function, so that it gets fixtures: ours, and the project's automatic ones."""

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def _test(reference: str, cast: Cast) -> Callable[[Trials], None]:
    def test(lab_trial: Trials) -> None:
        __tracebackhide__ = True
        lab_trial(reference, agent=cast.agent, model=cast.model).check()

    return test
