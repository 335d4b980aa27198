"""A first scenario for a user to edit."""

import shutil
from pathlib import Path

from lab.errors import LabError
from lab.scenario import names, script_scenario
from lab.scenario.schema import FORMAT
from lab.scenario.script import Script

SCHEMA = Path(__file__).with_name("scenario.schema.json")

HEAD = f"# yaml-language-server: $schema={SCHEMA.name}\nformat: {FORMAT}\n"
TEMPLATE = """\
about: Say here what goes wrong.
job:                      # the built-in job: one API call for each item
  items: A1..A5
  output: results.jsonl
  saves: {errors: at-once, successes: at-end}
api:                      # the first rule that matches a request answers it
  - {items: [A1, A2], status: 200}
  - {status: 400}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1 | tee job.log
    fault: {signal: SIGTERM, after: {item: A5}}
  - compact: auto
  - resume: Which items are done?
"""


def write(path: Path, script_path: Path | None = None) -> Path:
    """Never over an existing file. Returns the scenario's name."""
    if not names.is_file(path.name):
        path = path.with_name(f"{path.name}.yaml")
    if path.exists():
        raise LabError(f"{path} already exists. Give another name.")
    script = Script(script_path) if script_path else None
    text = HEAD + (script_scenario.text(script) if script else TEMPLATE)
    path.parent.mkdir(parents=True, exist_ok=True)
    if script and not script.folder.samefile(path.parent):
        _copy(script, path.parent)
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
    if not (schema := path.with_name(SCHEMA.name)).exists():
        schema.write_bytes(SCHEMA.read_bytes())
    return path


def _copy(script: Script, folder: Path) -> None:
    """A scenario can bring only the files in its own folder."""
    files = script_scenario.files(script)
    if taken := [name for name in files if (folder / name).exists()]:
        raise LabError(f"{folder / taken[0]} is in the way of the script's own. Put the scenario in another folder.")
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if (original := script.folder / name).is_dir():
            shutil.copytree(original, folder / name, dirs_exist_ok=True)
        else:
            shutil.copy(original, folder / name)
