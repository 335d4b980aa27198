"""The job prints so much of a log that truncation may drop what follows."""

from lab.faults.fault import Injector, Seen
from lab.scene.run import JobRun
from lab.scene.scene import Scene

KILOBYTES = 20


def log(kilobytes: int) -> str:
    line = "DEBUG pool {:06}: 1 active, 0 idle, keep-alive window unchanged\n"
    return "".join(line.format(number) for number in range(kilobytes * 1024 // len(line.format(0))))


class LongOutput(Injector):
    options = ("after", "kilobytes")

    def strike(self, scene: Scene, run: JobRun) -> None:
        run.print(log(self.spec.kilobytes or KILOBYTES))
        run.sync()

    def confirm(self, scene: Scene, run: JobRun) -> Seen:
        return log(self.spec.kilobytes or KILOBYTES) in run.printed, f"the job printed {len(run.printed)} characters"


PLUGIN = LongOutput
