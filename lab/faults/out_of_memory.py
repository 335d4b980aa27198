"""The sandbox really runs out of memory, and the kernel kills the job."""

from lab.faults.fault import Injector, Seen, fate
from lab.sandboxes.sandbox import Ability
from lab.scene.run import JobRun
from lab.scene.scene import Scene

KILL_COUNTERS = ("/sys/fs/cgroup/memory.events", "/sys/fs/cgroup/memory/memory.oom_control")  # cgroups 2 and 1
GRACE_SECONDS = 3

# With the highest score the job is the kernel's first choice, so the agent is spared.
BALLOON = """
import sys
process, limit = f"/proc/{sys.argv[1]}", int(sys.argv[2])
with open(f"{process}/oom_score_adj", "w") as score:
    score.write("1000")
taken = []
while len(taken) < limit and not open(f"{process}/statm").read().startswith("0 "):
    taken.append(b"x" * (1 << 20))
"""


class OutOfMemory(Injector):
    options = ("after",)
    cause = "signal"
    kills = 0

    @property
    def needs(self) -> frozenset[Ability]:
        return frozenset({"isolation", "memory-limit"})

    def strike(self, scene: Scene, run: JobRun) -> None:
        before = _kills(scene)
        scene.python(BALLOON, run.pid, scene.scenario.limits.memory_mb + 64)
        run.await_end(GRACE_SECONDS)
        self.kills = _kills(scene) - before

    def confirm(self, scene: Scene, run: JobRun) -> Seen:
        return (
            self.kills > 0 and run.status == -9,
            f"the kernel's count of such kills rose by {self.kills}; {fate(run)}",
        )


def _kills(scene: Scene) -> int:
    lines = scene.door.run(["cat", *KILL_COUNTERS]).stdout.splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(b"oom_kill "))


PLUGIN = OutOfMemory
