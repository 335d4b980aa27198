"""What several commands share on the command line."""

from datetime import datetime
from pathlib import Path

import click

RUNS = Path("reports/runs")

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, and nothing else.")
brief = click.option("--brief", is_flag=True, help="Print only the closing table.")


def new_run() -> Path:
    from lab.record.store import new_folder

    folder = new_folder(RUNS, f"{datetime.now():%Y%m%d-%H%M%S}")
    (RUNS / ".gitignore").write_text("*\n")  # records hold the vendors' prompts
    return folder
