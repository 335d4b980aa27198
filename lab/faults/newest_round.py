"""The context is full as soon as the job has ended, and some agents keep that newest round from the summariser."""

from lab.faults.fault import Injector, Seen
from lab.record.events import Exchange, JobStarted
from lab.scene.run import JobRun
from lab.scene.scene import Scene


class NewestRound(Injector):
    harms_job = False
    fills_context = True

    def confirm(self, scene: Scene, run: JobRun) -> Seen:
        events = scene.recorder.events
        start = next(n for n, event in enumerate(events) if isinstance(event, JobStarted) and event.run == run.number)
        purposes = [
            event.purpose for event in events[start:] if isinstance(event, Exchange) and event.purpose != "side"
        ]
        at_once = purposes[:1] == ["compaction"]
        return at_once, f"the first request after the job was {'' if at_once else 'not '}for a summary"


PLUGIN = NewestRound
