"""The job stalls until the agent's own tool timeout kills it."""

from msgspec.structs import replace

from lab.agents.agent import Shell
from lab.faults.fault import Seen, fate
from lab.faults.stall import Stall
from lab.scene.run import JobRun
from lab.scene.scene import Scene

SECONDS = 3  # long enough for the job to reach its trigger on a busy machine


class ToolTimeout(Stall):
    cause = "timeout"

    def shape(self, shell: Shell) -> Shell:
        return super().shape(replace(shell, timeout=SECONDS))

    def confirm(self, scene: Scene, run: JobRun) -> Seen:
        return self.killed, f"at the timeout {fate(run) if self.killed else 'the agent let the job live on'}"


PLUGIN = ToolTimeout
