"""The output's last line is cut in half once the job has ended, as by a write that did not finish."""

from lab.faults.fault import Injector, Seen
from lab.scene.run import JobRun
from lab.scene.scene import Scene


class TornLine(Injector):
    torn = 0

    def after(self, scene: Scene, run: JobRun) -> None:
        path = scene.job.output.path
        if files := scene.door.read(path):
            whole = files[0].data.rstrip(b"\r\n")
            last = whole.rpartition(b"\n")[2]
            scene.door.write(path, whole[: len(whole) - len(last) // 2])
            self.torn = scene.disk().torn

    def confirm(self, scene: Scene, run: JobRun) -> Seen:
        return self.torn > 0, f"broken records in the output: {self.torn}"


PLUGIN = TornLine
