import contextlib

import click

from lab.cli import options

ACTS = (
    (
        "killed-batch",
        "credulous",
        "1. The incident. A job prints two successes and is killed before it saves them. "
        "The agent compacts its context, and a careless summariser overlooks the exit code.",
    ),
    (
        "piped-kill",
        "careful",
        "2. The same job behind `| tee`. Now the exit code never reaches the model, "
        "so even a careful summariser says that the work is done.",
    ),
)


@click.command(epilog="Example: lab demo")
@options.as_json
def demo(as_json: bool) -> int:
    """Show the incident in seconds, with nothing else installed."""
    from lab.models.choice import choose
    from lab.render import json_lines, terminal
    from lab.runner.plan import plans
    from lab.runner.pool import results

    planned = [plan for scenario, model, _ in ACTS for plan in plans([scenario], ["reference"], choose(model), "local")]
    with contextlib.closing(results(planned, options.new_run(), len(planned))) as each:
        played = {result.began.scenario: result for result in each}
    out = terminal.console()
    for scenario, _, story in ACTS:
        if as_json:
            click.echo(json_lines.line(played[scenario]))
        else:
            out.print(story + "\n", style="bold")
            terminal.show(out, played[scenario])
    if not as_json:
        out.print(f"{terminal.STAND_IN_NOTE}\nNext, on a real agent: lab run piped-kill --agent claude-code")
    return 0 if all(result.texts for result in played.values()) else 2
