"""The least that can stand for both mocks: it sends the recorded replies in order."""

import os
import signal
import threading
import time
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from bench.floor.script import Script
from lab.agents.agent import Agent
from lab.mock.http import HttpRequest
from lab.mock.wire import dialect_for

JOB_PID = Path("/tmp/job.pid")
ITEM_ROUTE, CLOSE_ROUTE = "/v1/items/", "/v1/close"


class Server(ThreadingHTTPServer):
    def __init__(self, script: Script, agent: Agent) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.agent = script, agent
        self.replies, self.side_replies = deque(script.replies), deque(script.side_replies)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests: list[HttpRequest] = []
        self.killed = False
        self.finished = threading.Event()
        self.last_reply_at = 0.0
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def replies_for(self, http: HttpRequest) -> deque[bytes]:
        """A body is parsed only while a side request is still to come."""
        dialect = dialect_for(http) if self.side_replies else None
        is_side = dialect and self.agent.purpose(http, dialect.read_request(http)) == "side"
        return self.side_replies if is_side else self.replies


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        server, body = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path.startswith(ITEM_ROUTE):
            status = server.script.statuses[self.path.removeprefix(ITEM_ROUTE)]
            self._send(status, b'{"score":1}' if status == 200 else b'{"error":{"message":"refused"}}')
        elif self.path == CLOSE_ROUTE:  # the request after the last item, which is where the lab strikes
            os.kill(int(JOB_PID.read_text()), signal.SIGTERM)
            server.killed = True
        else:
            headers = {name.lower(): value for name, value in self.headers.items()}
            server.requests.append(http := HttpRequest("POST", self.path, headers, body))
            self._send(200, server.replies_for(http).popleft())
            if not server.replies:
                server.last_reply_at = time.perf_counter()
                server.finished.set()

    def do_GET(self) -> None:
        self._send(426 if "Upgrade" in self.headers else 404, b"")

    do_HEAD = do_GET

    def _send(self, status: int, body: bytes) -> None:
        kind = "application/json" if body.startswith(b"{") else "text/event-stream"
        head = f"HTTP/1.1 {status} \r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n"
        self.wfile.write(head.encode() + body)
