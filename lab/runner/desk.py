"""The model's desk. Summaries are written as they are asked for; a request for a turn waits here for the script."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from lab import plugins
from lab.errors import Broken
from lab.faults.fault import Saboteur
from lab.mock.http import HttpResponse
from lab.mock.wire import Dialect, dialect_for
from lab.models.model import Model
from lab.record.conversation import Call, Reply, Request
from lab.record.events import Exchange, Purpose
from lab.scene.port import Port, Visit
from lab.scene.scene import Scene

# Reported for every request but those that are to fill the context. It never varies, so twins agree.
USUAL_TOKENS = 1000


class Asked(Struct, frozen=True):
    visit: Visit
    dialect: Dialect
    request: Request
    serial: int


class Desk:
    def __init__(self, scene: Scene, model: Model) -> None:
        self.model = model
        self.port = Port(scene.door)
        self.turn: Asked | None = None
        self.sabotage: list[str] = []  # the faults that the next requests for a summary will meet
        self.sabotaged: Counter[str] = Counter()
        self._scene = scene
        self._requests = 0

    def serve(self) -> bool:
        """Take one request. False if there was none to take."""
        if self.turn or not self.port.waiting:
            return False
        visit = self.port.waiting.popleft()
        self._requests += 1
        if self._requests > (limit := self._scene.scenario.limits.requests):
            raise Broken(f"the agent passed the limit of {limit} requests to the model")
        if (dialect := dialect_for(visit.http)) is None:
            visit.respond(HttpResponse(426 if "upgrade" in visit.http.headers else 404))
            return True
        self._scene.recorder.keep(f"wire/{self._requests:03}.request.json", visit.http.body)
        asked = Asked(visit, dialect, dialect.read_request(visit.http), self._requests)
        agent = self._scene.session.agent
        match agent.purpose(visit.http, asked.request):
            case "compaction":
                self._write(asked, "compaction")
            case "side":
                self._send(asked, "side", Reply(agent.side_reply(asked.request)))
            case "turn":
                self.turn = asked
        return True

    def say(self, text: str, tokens: int = USUAL_TOKENS) -> None:
        self._send(self._take(), "turn", Reply(text, input_tokens=tokens))

    def call(self, calls: Sequence[Call], tokens: int | None) -> None:
        asked = self._take()
        numbered = tuple(replace(call, id=f"call_{asked.serial}_{index}") for index, call in enumerate(calls))
        self._send(asked, "turn", Reply(calls=numbered, input_tokens=tokens or USUAL_TOKENS))

    def answer(self, purpose: Purpose) -> str:
        return self._write(self._take(), purpose)

    def _take(self) -> Asked:
        asked, self.turn = self.turn, None
        assert asked
        return asked

    def _write(self, asked: Asked, purpose: Purpose) -> str:
        scene = self._scene
        disk = scene.snapshot() if scene.runs else None
        reply = Reply(self.model.write(asked.request), input_tokens=USUAL_TOKENS)
        exchange = Exchange(asked.serial, purpose, asked.request, reply, self.model.name, disk)
        sent = reply
        if purpose == "compaction" and self.model.stand_in:
            sent = replace(reply, text=scene.session.agent.wrap_summary(reply.text))
        if purpose == "compaction" and self.sabotage:
            self.sabotaged[kind := self.sabotage.pop(0)] += 1
            saboteur: Saboteur = plugins.load("faults", kind)
            response = saboteur.respond(asked.dialect, asked.request, sent, asked.serial)
            self._deliver(asked, replace(exchange, reply=None), response)
        else:
            self._deliver(asked, exchange, asked.dialect.write_reply(sent, asked.request, asked.serial))
        return reply.text

    def _send(self, asked: Asked, purpose: Purpose, reply: Reply) -> None:
        reply = replace(reply, input_tokens=reply.input_tokens or USUAL_TOKENS)
        response = asked.dialect.write_reply(reply, asked.request, asked.serial)
        self._deliver(asked, Exchange(asked.serial, purpose, asked.request, reply), response)

    def _deliver(self, asked: Asked, exchange: Exchange, response: HttpResponse) -> None:
        asked.visit.respond(response)  # first, so that the agent works while we write
        recorder = self._scene.recorder
        recorder.add(replace(exchange, request=replace(exchange.request, tools=())))  # the wire folder has them
        recorder.keep(f"wire/{asked.serial:03}.reply.txt", response.body)
