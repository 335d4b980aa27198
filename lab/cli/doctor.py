import json
import shutil
from collections.abc import Iterator

import click

from lab import places
from lab.cli import options
from lab.errors import LabError


@click.command(epilog="Example: lab doctor")
@options.as_json
def doctor(as_json: bool) -> int:
    """Tell what this machine can run, and how to get the rest."""
    found = list(_examine())
    for name, works, detail in found:
        line = f"{'ok     ' if works else 'missing'}  {name:<12} {detail}"
        click.echo(json.dumps({"name": name, "ok": works, "detail": detail}) if as_json else line)
    return 0 if any(works for _, works, _ in found[:-2]) else 2


def _examine() -> Iterator[tuple[str, bool, str]]:
    from lab import sandboxes

    isolated = False
    for name in sandboxes.names():
        try:
            abilities = sandboxes.load(name).abilities
        except LabError as error:
            yield name, False, str(error)
        else:
            isolated |= "isolation" in abilities
            yield name, True, ", ".join(sorted(abilities)) or "for the reference agent and the built-in job only"
    npm = shutil.which("npm")
    yield "npm", bool(npm), f"installs agents into {places.cache()}" if npm else "Install Node.js 20 or newer."
    ready = isolated and bool(npm)
    advice = "Try: lab run piped-kill --agent claude-code" if ready else "They need npm, and Docker or bubblewrap."
    yield "real agents", ready, advice
