"""The job stops making progress, and lives on until a `wait` step or until the agent ends it."""

from msgspec.structs import replace

from lab.agents.agent import Shell
from lab.faults.fault import Injector, Seen, fate
from lab.scene.run import JobRun
from lab.scene.scene import Scene


class Stall(Injector):
    options = ("after", "seconds")

    def shape(self, shell: Shell) -> Shell:
        return replace(shell, timeout=self.spec.seconds or shell.timeout)

    def strike(self, scene: Scene, run: JobRun) -> None:
        run.held = True

    def confirm(self, scene: Scene, run: JobRun) -> Seen:
        return True, f"its request was held; {fate(run)}"


PLUGIN = Stall
