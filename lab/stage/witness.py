"""What `./job` runs: it starts the real job and tells the lab what that printed and how it ended.

To the agent's shell it is the job. Output passes through, signals are passed on, and it ends as
the job did, by the same signal or with the same status.
"""

import _signal  # type: ignore[import-not-found]
import _socket
import os
import select
import sys

from . import frames

PASSED_ON = (_signal.SIGTERM, _signal.SIGINT, _signal.SIGHUP, _signal.SIGQUIT)


class Witness:
    def __init__(self, port: int) -> None:
        self.lab = _socket.socket()
        self.lab.setsockopt(_socket.IPPROTO_TCP, _socket.TCP_NODELAY, 1)
        self.lab.connect(("127.0.0.1", port))
        self.decoder = frames.Decoder()
        self.pipes: dict[int, int] = {}  # the job's pipe -> our own stream
        self.pid = 0
        self.is_twin = False  # the lab supplies the output, and the end is clean

    def watch(self, arguments: list[str]) -> int:
        woken, wake = os.pipe()
        os.set_blocking(wake, False)
        _signal.set_wakeup_fd(wake)
        _signal.signal(_signal.SIGCHLD, lambda *_: None)
        self.tell("hello", 0, os.fsencode(" ".join(arguments)))
        while (code := self.outcome()) is None:
            readable, _, _ = select.select([self.lab.fileno(), woken, *self.pipes], [], [])
            if woken in readable:
                os.read(woken, 512)
            self.drain()
            if self.lab.fileno() in readable:
                if not (data := self.lab.recv(1 << 16)):
                    raise ConnectionError
                for frame in self.decoder.feed(data):
                    self.obey(*frame, arguments)
        self.drain()
        code = 0 if self.is_twin else code
        self.tell("ended", code)
        return code

    def obey(self, verb: str, number: int, payload: bytes, arguments: list[str]) -> None:
        if verb == "env":
            name, _, value = payload.partition(b"=")
            os.environb[name] = value
        elif verb == "start":
            self.is_twin = bool(number)
            self.start([*os.fsdecode(payload).split("\0"), *arguments])
        elif verb == "print":
            self.show(number, payload)
        elif verb == "sync":
            self.drain()
            self.tell("synced")

    def start(self, argv: list[str]) -> None:
        out = os.pipe()
        err = out if os.path.sameopenfile(1, 2) else os.pipe()  # one pipe keeps the order of `2>&1`
        self.pid = os.posix_spawnp(
            argv[0],
            argv,
            os.environ,
            file_actions=[(os.POSIX_SPAWN_DUP2, out[1], 1), (os.POSIX_SPAWN_DUP2, err[1], 2)],
            setsigdef=(_signal.SIGPIPE, _signal.SIGXFSZ, _signal.SIGINT),
        )
        for number in PASSED_ON:
            _signal.signal(number, lambda received, _: os.kill(self.pid, received))
        for (ours, theirs), stream in {err: 2, out: 1}.items():
            os.close(theirs)
            os.set_blocking(ours, False)
            self.pipes[ours] = stream
        self.tell("started", self.pid)

    def outcome(self) -> int | None:
        """The job's status, negative for a signal, once it has ended."""
        if not self.pid:
            return None
        if sys.platform != "linux":
            pid, status = os.waitpid(self.pid, os.WNOHANG)
            return os.waitstatus_to_exitcode(status) if pid else None
        # Left unreaped: if we are killed before we report, the first process still finds the status.
        ended = os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        if ended is None:
            return None
        return ended.si_status if ended.si_code == os.CLD_EXITED else -ended.si_status

    def drain(self) -> None:
        for pipe, stream in list(self.pipes.items()):
            try:
                data = os.read(pipe, 1 << 20)
            except BlockingIOError:
                continue
            if not data or not (self.is_twin or self.show(stream, data)):
                os.close(pipe)
                del self.pipes[pipe]

    def show(self, stream: int, data: bytes) -> bool:
        """False once nobody reads the stream, which the job must then find out for itself."""
        self.tell("printed", stream, data)
        while data:
            try:
                data = data[os.write(stream, data) :]
            except BlockingIOError:
                select.select([], [stream], [])
            except OSError:
                return False
        return True

    def tell(self, verb: str, number: int = 0, payload: bytes = b"") -> None:
        self.lab.sendall(frames.encode(verb, number, payload))


def main() -> None:
    witness = Witness(int(sys.argv[1]))
    try:
        code = witness.watch(sys.argv[2:])
    except ConnectionError:  # the trial is over
        code = -_signal.SIGKILL
        if witness.pid:
            os.kill(witness.pid, _signal.SIGKILL)
    if code < 0:
        if code != -_signal.SIGKILL:
            _signal.signal(-code, _signal.SIG_DFL)
        os.kill(os.getpid(), -code)
    os._exit(code)
