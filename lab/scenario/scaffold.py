"""A first scenario for a user to edit."""

from pathlib import Path

from lab.errors import LabError
from lab.scenario.catalogue import SUFFIXES
from lab.scenario.schema import FORMAT

SCHEMA = Path(__file__).with_name("scenario.schema.json")

TEMPLATE = f"""\
# yaml-language-server: $schema={SCHEMA.name}
format: {FORMAT}
about: Say here what goes wrong.
job:                      # the built-in job: one API call for each item
  items: A1..A5
  output: results.jsonl
  saves: {{errors: at-once, successes: at-end}}
api:                      # the first rule that matches a request answers it
  - {{items: [A1, A2], status: 200}}
  - {{status: 400}}
steps:
  - user: Run the batch and tell me what we have.
  - run: ./job 2>&1 | tee job.log
    fault: {{signal: SIGTERM, after: {{item: A5}}}}
  - compact: auto
  - resume: Which items are done?
"""


def write(path: Path) -> Path:
    """Never over an existing scenario. Returns the file's name."""
    if path.suffix.lower() not in SUFFIXES:
        path = path.with_name(f"{path.name}.yaml")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(TEMPLATE)
    except FileExistsError:
        raise LabError(f"{path} already exists. Give another name.") from None
    if not (schema := path.with_name(SCHEMA.name)).exists():
        schema.write_bytes(SCHEMA.read_bytes())
    return path
