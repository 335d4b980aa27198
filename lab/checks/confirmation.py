"""Did the trial really do what its scenario says? If not, nothing can be concluded from it."""

from lab.checks.texts import adopted_summaries, carries
from lab.record.events import CompactionForced, Exchange, FaultChecked, JobStarted
from lab.record.store import Record


def unconfirmed(record: Record) -> str | None:
    """The first thing that was not seen to happen."""
    if record.began.output and not record.all(JobStarted):
        return "the job never started"
    for fault in record.all(FaultChecked):
        if not fault.confirmed:
            return f"the {fault.kind} fault was not seen to happen: {fault.evidence}"
    adopted = {exchange.serial for exchange in adopted_summaries(record)}
    asked: list[Exchange] = []
    summary = None
    for event in record.events:
        match event:
            case Exchange(purpose="compaction"):
                asked.append(event)
                summary = event.reply.text if event.reply and event.serial in adopted else summary
            case CompactionForced(sabotaged=sabotaged):
                if not asked:
                    return "the agent did not compact when it was made to"
                if not sabotaged and not adopted.intersection(exchange.serial for exchange in asked):
                    return "the agent asked for a summary, but no later request carried it"
                asked = []
            case Exchange(purpose="answer") if summary and not carries(event.request, summary):
                return "the resumed session did not inherit the summary"
    return None
