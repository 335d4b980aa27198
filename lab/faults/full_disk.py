"""The workspace's file system fills up. The agent's own files are on another."""

from lab.faults.fault import Injector, Seen, fate
from lab.sandboxes.sandbox import Ability
from lab.scene.run import JobRun
from lab.scene.scene import Scene

FILL = """
import os
free = os.statvfs(".")
with open(".ballast", "wb") as ballast:
    os.posix_fallocate(ballast.fileno(), 0, free.f_bavail * free.f_frsize)
print(os.statvfs(".").f_bavail)
"""


class FullDisk(Injector):
    options = ("after",)
    full = False
    unsaved = 0

    @property
    def needs(self) -> frozenset[Ability]:
        return frozenset({"isolation", "disk-limit"})

    def strike(self, scene: Scene, run: JobRun) -> None:
        self.full = scene.python(FILL).strip() == "0"

    def after(self, scene: Scene, run: JobRun) -> None:
        disk = scene.disk()
        self.unsaved = sum(not disk.saved(item) for item in scene.job.items)

    def confirm(self, scene: Scene, run: JobRun) -> Seen:
        state = "no block was free" if self.full else "the disk did not fill"
        return self.full and self.unsaved > 0, f"{state}; {fate(run)}, with {self.unsaved} items unsaved"


PLUGIN = FullDisk
