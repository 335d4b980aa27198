"""This run of the job replaces a file that held successes with one that holds fewer."""

from lab.faults.fault import Injector, Seen
from lab.scene.run import JobRun
from lab.scene.scene import Scene


class FailedRetry(Injector):
    """The API's rules for this run make it fail, and the job itself does the damage."""

    held = 0
    left = 0

    def before(self, scene: Scene) -> None:
        self.held = _successes(scene)

    def after(self, scene: Scene, run: JobRun) -> None:
        self.left = _successes(scene)

    def confirm(self, scene: Scene, run: JobRun) -> Seen:
        return self.left < self.held, f"the output held {self.held} successes before the retry, and {self.left} after"


def _successes(scene: Scene) -> int:
    return sum(map(scene.disk().saved, scene.job.items))


PLUGIN = FailedRetry
