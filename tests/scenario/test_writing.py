from pathlib import Path

from msgspec.structs import replace

from lab.scenario.catalogue import find, shipped
from lab.scenario.writing import plain_name, written

AWKWARD = """\
job:
  command: python job.py
  env: {URL: "{api}"}
  items: [b, "007", "a,c"]
  routes: {POST /x: {a: "1e3", b: 1e3, c: null, d: "no", "<<": "null"}}
files: {notes.md: "a\\n  b\\n\\x1b\\u2028${x}"}
steps: [{user: "# hi"}, {parallel: [./job, "true"]}, {compact: auto}, {resume: "Well?"}]
"""


def test_every_scenario_loads_again_from_what_is_written(tmp_path):
    (awkward := tmp_path / "awkward.yaml").write_text(AWKWARD)
    for source in (*shipped(), *find([str(awkward), str(Path(__file__).with_name("everything.yaml"))])):
        for name, attachment in source.attachments.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(attachment.data)
        (path := tmp_path / "again.yaml").write_text(written(source.scenario))
        [again] = find([str(path)])
        assert again.scenario == replace(source.scenario, name=plain_name(source.scenario.name))
