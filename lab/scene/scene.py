"""All that a fault may touch."""

import itertools
from pathlib import PurePosixPath

from lab.checks.disk import Disk, read_output
from lab.errors import Broken, LabError
from lab.record.events import Snapshot
from lab.record.output import Output
from lab.record.store import Recorder
from lab.scenario.schema import Job, Scenario
from lab.scene.door import Door
from lab.scene.run import JobRun
from lab.scene.session import Session

LONG_AGO = 1_000_000_000  # the time of writing that marks a file as an earlier run's


class Scene:
    session: Session  # the one on stage

    def __init__(self, door: Door, recorder: Recorder, scenario: Scenario) -> None:
        self.door = door
        self.recorder = recorder
        self.scenario = scenario
        self.runs: list[JobRun] = []
        self._snapshots = itertools.count(1)

    @property
    def job(self) -> Job:
        assert self.scenario.job, "the loader lets nothing that needs a job into a scenario without one"
        return self.scenario.job

    def snapshot(self) -> Snapshot:
        """Copy the job's output into the record, as it is now."""
        for run in self.runs:
            run.sync()
        output, folder = self.job.output, f"disk/{next(self._snapshots)}"
        alive = any(run.alive for run in self.runs)
        if output.verify:
            self.recorder.keep(path := f"{folder}/verified.txt", self._verify(output))
            return Snapshot(path, alive)
        files = self.door.read(output.path)
        for file in files:
            self.recorder.keep(f"{folder}/{file.name}", file.data)
        stale = bool(files) and all(file.written == LONG_AGO for file in files)
        return Snapshot(f"{folder}/{PurePosixPath(output.path).name}", alive, stale)

    def disk(self) -> Disk:
        """What the job's output holds now."""
        try:
            return read_output(self.recorder.folder / self.snapshot().path, self.job.output, self.job.items)
        except LabError as error:
            raise Broken(str(error)) from error

    def python(self, program: str, *arguments: object) -> str:
        """Run a few lines inside the sandbox, and return what they print."""
        argv = [self.door.layout.python, "-I", "-S", "-c", program, *map(str, arguments)]
        return self.door.run(argv).stdout.decode(errors="replace")

    def _verify(self, output: Output) -> bytes:
        process = self.door.run(["bash", "-c", str(output.verify)])
        # Finding nothing is an answer, and grep gives it as a bare 1.
        if process.code and (process.code != 1 or process.stderr):
            raise Broken(f"the verifying command exited {process.code}: {process.last_words()}")
        return bytes(process.stdout)

    def last_words(self) -> str:
        """The end of the agent's output, to explain a broken trial."""
        process = self.session.process if hasattr(self, "session") else None
        return process.last_words() if process else ""
