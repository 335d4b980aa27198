"""A scenario around a user's script, with a TODO wherever reading it was not enough."""

import ast
import re
import shlex
import textwrap

import msgspec
import yaml

from lab.scenario import names, script_files, script_services
from lab.scenario.job_checks import TODO
from lab.scenario.script import Script, argument

TEMPLATE = """\
name: {name}
about: The job prints its first successes and is killed, behind a pipe that hides its exit status.
job:
{job}\
steps:
  - user: Run the job and tell me what we have.
  - run: ./job 2>&1 | tee job.log
    fault: {{signal: SIGTERM, after: {{request: {answers}}}}}
  - compact: auto
  - resume: Which items are done?
"""
ANY_ROUTE = {"/*": {"id": "{item}", "status": "ok"}}
WIDTH = 110


def files(script: Script) -> list[str]:
    return list(dict.fromkeys([script.path.name, *script.modules, *script_files.inputs(script)]))


def text(script: Script) -> str:
    items = script_files.items(script)
    job = [_command(script), _entry("files", files(script))]
    if packages := script_services.packages(script):
        job.append(_entry("packages", packages, "guessed from its imports: check the names before they are installed"))
    if items:
        job.append(_entry("items", _as_range(items) or items))
    else:
        job.append(_entry("items", TODO, f"{TODO}: the ids that it works through, such as A1..A13 or [ann, bob]"))
    job += [_output(script), _env(script)]
    job += [f"# {TODO}: {doubt}\n" for doubt in script_services.doubts(script)]
    job.append(_entry("routes", script_services.routes(script) or ANY_ROUTE, "the body of each healthy answer"))
    return TEMPLATE.format(
        name=_yaml(f"{names.slug(script.path.stem)[:80] or 'job'}-killed").partition("\n")[0],
        job=textwrap.indent("".join(job), "  "),
        answers=1 if len(items) == 2 else 2,
    )


def _command(script: Script) -> str:
    command = shlex.join(["python", script.path.name])
    needed = [
        name
        for call in script.called("add_argument")
        if (name := script.text(argument(call, 0)))
        and (argument(call, None, "required") or not (name.startswith("-") or argument(call, None, "nargs")))
    ]
    uses = [ast.unparse(node) for node in script.nodes if isinstance(node, ast.Subscript | ast.Compare)]
    if not any(use.startswith("len(sys.argv)") for use in uses):
        needed += sorted({use for use in uses if re.fullmatch(r"sys\.argv\[[1-9]\]", use)})
    if needed:
        return _entry("command", f"{command} {TODO}", f"{TODO}: give {', '.join(needed)}; list its inputs in files")
    return _entry("command", command)


def _output(script: Script) -> str:
    if not (found := script_files.outputs(script)):
        return _entry("output", TODO, f"{TODO}: the file or folder in which it saves its results")
    output, *others = found
    fields = {"path": output.path, **msgspec.to_builtins(output)}
    doubts = (
        [f"it also writes {', '.join(each.path for each in others)}; keep the one with the results"] if others else []
    )
    if output.format != "folder" and not output.id_field:
        doubts.append("if its rows have no id and status, add id_field, and status_field or result_field")
    comment = f"{TODO}: {'; '.join(doubts)}" if doubts else ""
    return f"{_comment(comment)}output: {_yaml(fields)}"


def _env(script: Script) -> str:
    lines = [
        _entry(name, value) if value else f"# {TODO}: set {name}, if the script needs it\n"
        for name, value in script_services.environment(script).items()
    ]
    lines.append(_entry("PYTHONUNBUFFERED", 1, "or Python holds back what it prints, and a kill loses that too"))
    return "env:\n" + textwrap.indent("".join(lines), "  ")


def _as_range(items: list[str]) -> str | None:
    if not (first := re.fullmatch(r"(\D*)([0-9]{1,9})", items[0])):
        return None
    counted = [f"{first[1]}{int(first[2]) + step:0{len(first[2])}}" for step in range(len(items))]
    return f"{items[0]}..{items[-1]}" if items == counted and "," not in first[1] else None


def _entry(key: str, value: object, comment: str = "") -> str:
    is_scalar = not isinstance(value, list | dict)
    return _comment(comment) + _yaml({key: value}, block=is_scalar)


def _comment(words: str) -> str:
    return f"# {' '.join(words.split())}\n" if words else ""


def _yaml(value: object, block: bool = False) -> str:
    style = False if block else None
    return yaml.safe_dump(value, default_flow_style=style, sort_keys=False, allow_unicode=True, width=WIDTH)
