"""Plays one scenario on whichever releases the search for a change asks for."""

import contextlib
from collections.abc import Callable

from msgspec.structs import replace

from lab.agents.releases import between, is_path
from lab.checks.changes.boundary import Boundary, search
from lab.checks.changes.outcome import Outcome, outcome
from lab.checks.result import Result
from lab.errors import LabError
from lab.faults.fault import mistake
from lab.runner.orders import Orders
from lab.runner.plan import Uninstallable, named
from lab.runner.run import start
from lab.scenario import names
from lab.scenario.catalogue import find

AGAIN = "again"  # within the run's folder, where no earlier trial can pass for a new one

# Is told of a release, whether it was played again, and a trial of it or why none counts.
Watcher = Callable[[str, bool, Result | str], None]


def releases(agent: str, first: str, last: str) -> list[str]:
    """Oldest first. A local build comes after all that is published."""
    if names.agent_and_release(agent)[1] is not None:
        raise LabError(f"Give --agent without a release, not as {agent}. The releases go in --from and --to.")
    if not (package := named(agent)[0].package):
        raise LabError(f"{agent} has no list of releases on npm to search. Set two side by side with `lab compare`.")
    versions = [*between(package, first, "latest"), last] if is_path(last) else between(package, first, last)
    if len(versions) < 2:
        raise LabError(f"--from and --to are both {versions[0]}. Give two different releases.")
    return versions


def bisect(
    scenario: str, agent: str, versions: list[str], model: str, orders: Orders, watch: Watcher
) -> tuple[Boundary, dict[str, Result]]:
    """Also returns a trial of each release that was judged."""
    if len(sources := find([scenario], mistake)) > 1:
        raise LabError(f"{scenario} is {len(sources)} scenarios. Bisect one, such as '{sources[0].reference}'.")
    results: dict[str, Result] = {}

    def probe(version: str, again: bool) -> Outcome | str:
        played = _play(scenario, f"{agent}@{version}", model, replace(orders, out=orders.out / (AGAIN * again)))
        watch(version, again, played)
        if isinstance(played, str):
            return played
        results.setdefault(version, played)
        return outcome(played)

    return search(versions, probe), results


def _play(scenario: str, release: str, model: str, orders: Orders) -> Result | str:
    try:
        started = start([scenario], [release], [model], orders)
    except Uninstallable as error:
        return f"not installed: {error}"
    with contextlib.closing(started.results) as results:
        endings = {outcome(result): result for result in results}
    (ended, result), *others = endings.items()
    if others:
        return f"its {started.total} trials ended in {len(endings)} ways"
    return result if ended.is_judged else f"{result.verdict}: {result.reason}"
