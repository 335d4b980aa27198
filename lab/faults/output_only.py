"""A code-mode script prints the command's output and drops the rest of its result."""

from msgspec.structs import replace

from lab.agents.agent import Shell
from lab.faults.fault import Injector, Seen, fate
from lab.scene.run import JobRun
from lab.scene.scene import Scene


class OutputOnly(Injector):
    harms_job = False

    def shape(self, shell: Shell) -> Shell:
        return replace(shell, output_only=True)

    def confirm(self, scene: Scene, run: JobRun) -> Seen:
        return run.status is not None, f"the script started the job, and {fate(run)}"


PLUGIN = OutputOnly
