"""What `--model` names."""

import sys
from functools import cache
from pathlib import Path

from lab import places, plugins
from lab.errors import LabError
from lab.models.budget import Account, Budget
from lab.models.model import Model

CASSETTE = "cassette.jsonl"  # in a run's folder


def choose(spec: str, cassette: Path | None = None, budget: Budget = Budget(), announce: bool = True) -> Model:  # noqa: B008
    """A live model appends to `cassette`. Those that share a cassette share the budget."""
    kind, colon, rest = spec.partition(":")
    if colon and kind == "replay":
        from lab.models.replay import Replay

        return Replay(spec, _find_cassette(rest))
    if colon and kind == "live":
        from lab.models import providers  # httpx takes 60 ms, which stand-ins never pay
        from lab.models.live import Live

        provider, _, name = rest.partition("/")
        if provider not in providers.ALL or not name:
            raise LabError(f"Write {spec} as live:PROVIDER/MODEL. The providers are {', '.join(providers.ALL)}.")
        live = Live(spec, providers.ALL[provider], name, _account(cassette, budget), cassette)
        if announce:
            most = f"{budget.requests:,} requests and {budget.tokens:,} tokens"
            print(f"{spec} at {live.host}: at most {most}. Cassette: {cassette}", file=sys.stderr)
        return live
    model: Model = plugins.load("models", spec)
    return model


@cache
def _account(cassette: Path | None, budget: Budget) -> Account:
    return Account(budget)


def _find_cassette(name: str) -> Path:
    path = Path(name).expanduser()
    for candidate in (path, path / CASSETTE, places.shipped("cassettes") / f"{name}.jsonl"):
        if candidate.is_file():
            return candidate
    raise LabError(f'No cassette is at "{name}". Name its file, or the folder of a live run.')
