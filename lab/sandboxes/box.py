"""The lab's end of a running sandbox: sockets to the stage's standard streams, and a way to end it."""

import select
import socket
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from lab.errors import Broken
from lab.sandboxes.sandbox import Layout

GRACE_SECONDS = 5.0
COMPLAINT_BYTES = 4096

Split = Callable[[bytes], tuple[bytes, bytes]]  # what arrived on a socket -> standard output, standard error


def last_line(said: str) -> str:
    """Where a program that fails gives its reason."""
    return said.strip().rpartition("\n")[2]


class SocketBox:
    """Sockets rather than pipes, because shutting one down wakes a thread that is blocked on it."""

    def __init__(
        self, layout: Layout, stdin: socket.socket, sources: Mapping[socket.socket, Split], end: Callable[[bool], None]
    ) -> None:
        """`end` clears up, and is told whether the stage has left by itself."""
        self.layout = layout
        self._stdin = stdin
        self._sockets = {stdin, *sources}
        self._open = {source.fileno(): (source, split) for source, split in sources.items()}
        self._end = end
        self._complaints = b""
        self._closed = False
        self._reading, self._writing, self._closing = threading.Lock(), threading.Lock(), threading.Lock()

    def write(self, data: bytes) -> None:
        try:
            with self._writing:
                self._stdin.sendall(data)
        except OSError as error:
            raise Broken("the sandbox has ended") from error

    def read(self, timeout: float) -> bytes:
        return self._read_until(time.monotonic() + timeout)

    def complaints(self) -> str:
        return self._complaints.decode(errors="replace")

    def close(self) -> None:
        with self._closing:
            if self._closed:
                return
            self._closed = True
            left = False
            try:
                left = self._dismiss()
            finally:
                self._end(left)
                self._hang_up()

    def _read_until(self, deadline: float) -> bytes:
        def remaining() -> float:
            return max(deadline - time.monotonic(), 0)

        if not self._reading.acquire(timeout=remaining()):
            raise TimeoutError
        try:
            while self._open:
                waiting = select.poll()
                for descriptor in self._open:
                    waiting.register(descriptor, select.POLLIN)
                if output := b"".join(self._receive(ready) for ready, _ in waiting.poll(remaining() * 1000)):
                    return output
                if self._open and not remaining():
                    raise TimeoutError
            return b""
        finally:
            self._reading.release()

    def _receive(self, descriptor: int) -> bytes:
        source, split = self._open[descriptor]
        try:
            data = source.recv(1 << 16)
        except ConnectionError:
            data = b""
        if not data:
            del self._open[descriptor]
        output, errors = split(data)
        self._complaints = (self._complaints + errors)[-COMPLAINT_BYTES:]
        return output

    def _dismiss(self) -> bool:
        """The stage leaves when its input ends. Its output is drained, or it might be stuck writing and not notice."""
        with suppress(OSError):
            self._stdin.shutdown(socket.SHUT_WR)
        deadline = time.monotonic() + GRACE_SECONDS
        with suppress(TimeoutError):
            while time.monotonic() < deadline:
                if not self._read_until(deadline):
                    return True
        return False

    def _hang_up(self) -> None:
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
        with self._reading, self._writing:
            self._open.clear()
            for each in self._sockets:
                each.close()
