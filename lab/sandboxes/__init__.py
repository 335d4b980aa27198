"""Where a trial runs. Each sandbox is imported only when it is wanted: Docker's SDK alone takes 100 ms."""

import pkgutil
from functools import cache

from lab import plugins
from lab.errors import LabError
from lab.sandboxes.sandbox import Ability, Sandbox

LIGHTEST_FIRST = {
    "local": "lab.sandboxes.local:Local",
    "bubblewrap": "lab.sandboxes.bubblewrap:Bubblewrap",
    "docker": "lab.sandboxes.docker:Docker",
}


def names() -> list[str]:
    return [*LIGHTEST_FIRST, *plugins.added("sandboxes")]


@cache
def load(name: str) -> Sandbox:
    """A sandbox that works on this machine. Raises LabError."""
    sandbox = _unprobed(name)
    sandbox.probe()
    return sandbox


@cache
def lightest(abilities: frozenset[Ability]) -> Sandbox:
    """The first sandbox that has these abilities and works on this machine. Raises LabError."""
    reasons = []
    for name in LIGHTEST_FIRST:
        try:
            # Asked again after the probe, which may find that this machine lacks one of them.
            if abilities <= _unprobed(name).abilities and abilities <= load(name).abilities:
                return load(name)
        except LabError as error:
            reasons.append(str(error))
    wanted = " and ".join(sorted(abilities)) or "a shell"
    raise LabError(" ".join([f"No sandbox on this machine offers {wanted}.", *reasons]))


def _unprobed(name: str) -> Sandbox:
    if name not in LIGHTEST_FIRST and name not in names():
        raise LabError(f'There is no sandbox "{name}". Choose from: {", ".join(names())}.')
    kind = pkgutil.resolve_name(LIGHTEST_FIRST[name]) if name in LIGHTEST_FIRST else plugins.load("sandboxes", name)
    sandbox: Sandbox = kind()
    return sandbox
