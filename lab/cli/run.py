import contextlib
import os
from pathlib import Path

import click

from lab.cli import options


@click.command(epilog="Example: lab run killed-batch piped-kill --agent claude-code --agent codex@0.177.4")
@click.argument("scenarios", metavar="SCENARIO...", nargs=-1, required=True)
@click.option("--agent", "agents", metavar="NAME[@VERSION]", multiple=True, default=["reference"], show_default=True)
@click.option(
    "--model",
    default="careful",
    show_default=True,
    help="Who writes the summaries and answers: careful, credulous, live:PROVIDER/MODEL or replay:CASSETTE.",
)
@click.option("--drive", is_flag=True, help="Let a real model call tools before it answers.")
@options.budget_requests
@options.budget_tokens
@click.option(
    "--sandbox", default="auto", show_default=True, help="docker, bubblewrap, local, or the lightest safe one."
)
@click.option("--twin", is_flag=True, help="Run the twin test even when no verdict needs it.")
@click.option("--repeat", type=click.IntRange(1, 1_000_000), default=1, metavar="N", help="Play each trial N times.")
@click.option("-j", "--jobs", type=click.IntRange(1, 256), metavar="N", help="Trials at once.  [default: one a core]")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Default: a new folder in reports/runs.")
@options.brief
@options.as_json
def run(
    scenarios: tuple[str, ...],
    agents: tuple[str, ...],
    model: str,
    drive: bool,
    max_requests: int,
    max_tokens: int,
    sandbox: str,
    twin: bool,
    repeat: int,
    jobs: int | None,
    out: Path | None,
    brief: bool,
    as_json: bool,
) -> int:
    """Play scenarios with agents, and judge each trial.

    A SCENARIO is a file, a folder or the name of a shipped one (see `lab list`).
    """
    from lab.models.budget import Budget
    from lab.models.choice import CASSETTE, choose
    from lab.render.stream import present
    from lab.runner.plan import plans
    from lab.runner.pool import results

    out = out or options.new_run()
    writer = choose(model, out / CASSETTE, Budget(max_requests, max_tokens))
    planned = plans(scenarios, agents, writer, sandbox, drive)
    trials = (plan for _ in range(repeat) for plan in planned)
    with contextlib.closing(results(trials, out, jobs or os.cpu_count() or 1, twin)) as each:
        return present(each, len(planned) * repeat, as_json, brief)
