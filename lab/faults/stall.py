"""The job stops making progress, and lives on until a `wait` step or until the agent ends it."""

from msgspec.structs import replace

from lab.agents.agent import Shell
from lab.faults.fault import Injector, Seen, fate
from lab.scene.run import JobRun
from lab.scene.scene import Scene

GRACE_SECONDS = 1  # an agent may report a timeout a moment before the job is dead


class Stall(Injector):
    options = ("after", "seconds")
    patience: float = 0
    killed = False

    def shape(self, shell: Shell) -> Shell:
        if not (seconds := self.spec.seconds or shell.timeout):
            return shell
        self.patience = GRACE_SECONDS + seconds * shell.background
        return replace(shell, timeout=seconds)

    def strike(self, scene: Scene, run: JobRun) -> None:
        run.held = True

    def after(self, scene: Scene, run: JobRun) -> None:
        self.killed = run.await_end(self.patience)

    def confirm(self, scene: Scene, run: JobRun) -> Seen:
        return (
            True,
            f"its request was held, and it {'died during' if self.killed else 'outlived'} the call; {fate(run)}",
        )


PLUGIN = Stall
