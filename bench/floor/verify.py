"""A floor that left out a step would be too low, and one that added a step would flatter the lab."""

import json
from collections.abc import Sequence

from bench.floor.script import Played, Script
from bench.probe import Failed
from lab.agents.agent import Agent
from lab.mock.wire import dialect_for
from lab.record.conversation import Request
from lab.record.events import AgentStarted, Exchange
from lab.record.store import Record


def verify(played: Played, script: Script, record: Record, agent: Agent) -> None:
    """Raises Failed unless the bare agent did what it did in the recorded trial."""
    exchanges = sorted(record.all(Exchange), key=lambda exchange: exchange.serial)
    asked = [(http, dialect.read_request(http)) for http in played.requests if (dialect := dialect_for(http))]
    purposes = [agent.purpose(http, request) for http, request in asked]
    expected = ["turn" if each.purpose == "answer" else each.purpose for each in exchanges]
    for kinds in (purposes, expected):
        kinds.sort(key=lambda kind: kind == "side")  # these may come at any time
    summaries = [each.reply.text for each in exchanges if each.purpose == "compaction" and each.reply]
    resumed = [request for _, request in asked[-1:]]
    printed = [f"{item} ok" for item, status in script.statuses.items() if status == 200]
    saved = [json.loads(row)["id"] for row in played.output.splitlines()]
    checks = {
        f"asked for {', '.join(purposes)} in place of {', '.join(expected)}": purposes == expected,
        "started the agent more or less often than the trial": played.launches == len(record.all(AgentStarted)),
        "did not kill the job": played.killed,
        "left other rows on disk": saved == [item for item, status in script.statuses.items() if status != 200],
        "never showed the job's output": all(_shows([each for _, each in asked], line) for line in printed),
        "resumed without the summary": bool(summaries) and _shows(resumed, summaries[-1]),
        "resumed without the question": _shows(resumed, script.prompts[-1]),
    }
    for complaint, holds in checks.items():
        if not holds:
            raise Failed(f"the floor {complaint}")


def _shows(requests: Sequence[Request], text: str) -> bool:
    return any(text in message.text for request in requests for message in request.messages)
