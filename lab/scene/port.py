"""An HTTP port inside the sandbox, whose requests wait here until they are answered."""

from collections import deque

from lab.mock.connection import Connection
from lab.mock.http import HttpRequest, HttpResponse
from lab.scene.door import Door, Handler


class Visit:
    def __init__(self, door: Door, channel: int, connection: Connection, http: HttpRequest) -> None:
        self.http = http
        self._door, self._channel, self._connection = door, channel, connection

    def respond(self, response: HttpResponse) -> None:
        if response.delivery == "reset":
            self._door.send("reset", self._channel)
        elif response.delivery != "hang":
            data, closes = self._connection.respond(response)
            self._door.send("close" if closes else "send", self._channel, data)


class Port:
    def __init__(self, door: Door) -> None:
        self.waiting: deque[Visit] = deque()
        self._door = door
        self.url = f"http://127.0.0.1:{door.listen(self._accept)}"

    def _accept(self, channel: int) -> Handler:
        connection = Connection()

        def hear(verb: str, payload: bytes) -> None:
            if verb == "data":
                self.waiting += (Visit(self._door, channel, connection, http) for http in connection.receive(payload))

        return hear
