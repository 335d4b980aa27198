"""A signal from outside, to the job or to its whole process group."""

from msgspec.structs import replace

from lab.agents.agent import Shell
from lab.faults.fault import Injector, Seen, fate
from lab.sandboxes.sandbox import Ability
from lab.scene.run import JobRun
from lab.scene.scene import Scene

GRACE_SECONDS = 3  # a job that catches the signal may want its answer before it stops


class Signal(Injector):
    options = ("after", "signal", "to")
    cause = "signal"
    stopped_short = False

    @property
    def needs(self) -> frozenset[Ability]:
        # Only a sandbox's first process can reap a job whose witness died with it.
        return frozenset({"isolation"} if self.spec.to == "group" else ())

    def shape(self, shell: Shell) -> Shell:
        return replace(shell, signalled=self.spec.to)

    def strike(self, scene: Scene, run: JobRun) -> None:
        scene.door.kill(run.pid, self.spec.signal, group=self.spec.to == "group")
        run.await_end(GRACE_SECONDS)

    def after(self, scene: Scene, run: JobRun) -> None:
        # A job that catches the signal may exit 0. Only work left undone tells that from one that ignored it.
        self.stopped_short = run.status == 0 and not scene.disk().rows.keys() >= set(scene.job.items)

    def confirm(self, scene: Scene, run: JobRun) -> Seen:
        return self.stopped_short or bool(run.status), f"{self.spec.signal} to the {self.spec.to}; {fate(run)}"


PLUGIN = Signal
