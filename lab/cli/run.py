import contextlib
from typing import TYPE_CHECKING

import click

from lab.cli import options, playing

if TYPE_CHECKING:
    from lab.runner.orders import Orders


@click.command(epilog="Example: lab run killed-batch piped-kill --agent claude-code --agent codex@0.177.4")
@click.argument("scenarios", metavar="SCENARIO...", nargs=-1, required=True)
@click.option("--agent", "agents", metavar="NAME[@VERSION]", multiple=True, default=["reference"], show_default=True)
@click.option(
    "--model", "models", metavar="M", multiple=True, default=["careful"], show_default=True, help=playing.MODELS
)
@playing.orders
@playing.shard
@options.brief
@options.as_json
def run(
    scenarios: tuple[str, ...],
    agents: tuple[str, ...],
    models: tuple[str, ...],
    orders: "Orders",
    brief: bool,
    as_json: bool,
) -> int:
    """Play scenarios with agents, and judge each trial.

    A SCENARIO is a file, a folder or the name of a shipped one (see `lab list`).
    """
    from lab.render.stream import present
    from lab.runner.run import start

    started = start(scenarios, agents, models, orders)
    with contextlib.closing(started.results) as results:
        return present(results, started.total, as_json, brief) if started.total else 0
