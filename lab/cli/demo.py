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
    (
        "killed-batch",
        "replay:smollm2-killed-batch",
        "3. The incident again, in a real model's own words: a recording of the small SmolLM2-1.7B-Instruct.",
    ),
)


@click.command(epilog="Example: lab demo")
@options.as_json
def demo(as_json: bool) -> int:
    """Show the incident in seconds, with nothing else installed."""
    from lab.render import json_lines, terminal
    from lab.runner.orders import Orders
    from lab.runner.run import start

    orders, out, shown = Orders(options.new_run(), "local"), terminal.console(), True
    for scenario, model, story in ACTS:
        [result] = start([scenario], ["reference"], [model], orders).results
        shown &= bool(result.texts)
        if as_json:
            click.echo(json_lines.line(result))
        else:
            out.print(story + "\n", style="bold")
            terminal.show(out, result)
    if not as_json:
        out.print(f"In 1 and 2: {terminal.STAND_IN_NOTE}")
        out.print("Next, on a real agent: lab run piped-kill --agent claude-code")
    return 0 if shown else 2
