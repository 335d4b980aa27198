"""A sandbox that is a child process of the lab."""

import os
import signal
import socket
import subprocess
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress

from lab.errors import Broken
from lab.sandboxes.box import SocketBox
from lab.sandboxes.sandbox import Box, Layout


def spawn(command: Sequence[str], layout: Layout, cwd: str, afterwards: Callable[[], None] = lambda: None) -> Box:
    """In a session of its own: it has no terminal, and Ctrl-C reaches only the lab, which then closes it in order."""
    try:
        with ExitStack() as theirs, ExitStack() as ours:
            pairs = [(ours.enter_context(a), theirs.enter_context(b)) for a, b in (socket.socketpair() for _ in "012")]
            (stdin, stdout, stderr), (fd0, fd1, fd2) = [a for a, _ in pairs], [b.fileno() for _, b in pairs]
            child = subprocess.Popen(
                command, stdin=fd0, stdout=fd1, stderr=fd2, cwd=cwd, env={}, start_new_session=True
            )
            ours.pop_all()
    except OSError as error:
        afterwards()
        raise Broken(f"the sandbox did not start: {error}") from error

    def end(left: bool) -> None:
        if not left:
            # macOS refuses to signal a group of which only zombies remain.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
        child.wait()
        afterwards()

    return SocketBox(layout, stdin, {stdout: lambda data: (data, b""), stderr: lambda data: (b"", data)}, end)
