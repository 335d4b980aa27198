from pathlib import Path

import click

DEFAULT = "scenario.yaml"


@click.command(epilog="Examples: lab init my-incident.yaml; lab init --from label.py")
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path), required=False)
@click.option(
    "--from",
    "script",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="SCRIPT",
    help="Make this Python script the job. It is read, never run.",
)
def init(path: Path | None, script: Path | None) -> None:
    """Start a scenario, with a JSON Schema beside it for your editor.

    PATH is scenario.yaml by default, beside the script if there is one. In another folder, the script and the files
    that it needs are copied there.
    """
    import shlex

    from lab.scenario.job_checks import TODO
    from lab.scenario.scaffold import write

    written = write(path or (script.with_name(DEFAULT) if script else Path(DEFAULT)), script)
    click.echo(f"Wrote {written}. Run it with: lab run {shlex.quote(str(written))}")
    for number, line in enumerate(written.read_text("utf-8").splitlines(), 1):
        if line.lstrip().startswith(f"# {TODO}"):
            click.echo(f"{written}:{number}: {line.lstrip('# ')}")
