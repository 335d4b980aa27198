from pathlib import Path

import click


@click.command(epilog="Example: lab init my-incident.yaml")
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path), default="scenario.yaml")
def init(path: Path) -> None:
    """Start a scenario, with a JSON Schema beside it for your editor."""
    import shlex

    from lab.scenario.scaffold import write

    click.echo(f"Wrote {(written := write(path))}. Run it with: lab run {shlex.quote(str(written))}")
