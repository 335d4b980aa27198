"""The output is there already, left by an earlier run, and the job never replaces it."""

import json

from lab.faults.fault import Injector, Seen
from lab.scene.run import JobRun
from lab.scene.scene import LONG_AGO, Scene

BACKDATE = """
import os, sys
for path in (sys.argv[1], *(os.path.join(top, name) for top, _, names in os.walk(sys.argv[1]) for name in names)):
    os.utime(path, (int(sys.argv[2]),) * 2)
"""


class StaleFile(Injector):
    """The scenario's `files` may bring the old output. For the built-in job, one with every item is made."""

    still_stale = False

    def before(self, scene: Scene) -> None:
        path = scene.job.output.path
        if not (scene.job.command or scene.door.read(path)):
            rows = (json.dumps({"id": item, "status": "ok", "score": 0.5}) + "\n" for item in scene.job.items)
            scene.door.write(path, "".join(rows).encode())
        scene.python(BACKDATE, scene.door.locate(path), LONG_AGO)

    def after(self, scene: Scene, run: JobRun) -> None:
        self.still_stale = scene.snapshot().stale

    def confirm(self, scene: Scene, run: JobRun) -> Seen:
        return self.still_stale, f"after the job, the output was {'still' if self.still_stale else 'not'} the old one"


PLUGIN = StaleFile
