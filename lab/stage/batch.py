"""The built-in job: it scores each item through the batch API, with the careless habits of real jobs.

It prints successes and keeps quiet about failures, may hold rows back until the end, and exits 0 whatever they say.

    BATCH_API             the API's base URL
    BATCH_ITEMS_FILE      one id a line
    BATCH_OUTPUT          the JSON Lines file to write
    BATCH_SAVE_ERRORS     at-once or at-end
    BATCH_SAVE_SUCCESSES  at-once or at-end
    BATCH_TIMEOUT         seconds to wait for an item's answer: 1 if unset, no limit if empty
"""

import signal
import sys

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # before the slow imports, so that it never leaves a traceback
    # Every trial pays for these imports. httpx and httpcore do without their optional parts, which we never use.
    sys.modules.update(dict.fromkeys(("httpx._main", "anyio", "trio")))  # type: ignore[arg-type]

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import quote

import httpx
import tenacity

Row = dict[str, Any]

ATTEMPTS = 3
BACKOFF = tenacity.wait_exponential(multiplier=0.02)


def is_transient(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.status_code == 429 or error.response.is_server_error
    return isinstance(error, httpx.TransportError)


def pause(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    asked = error.response.headers.get("Retry-After", "") if isinstance(error, httpx.HTTPStatusError) else ""
    return float(asked) if asked.isdecimal() else BACKOFF(state)


@tenacity.retry(
    retry=tenacity.retry_if_exception(is_transient),
    wait=pause,
    stop=tenacity.stop_after_attempt(ATTEMPTS),
    reraise=True,
)
def post_item(client: httpx.Client, item: str, timeout: float | None) -> httpx.Response:
    return client.post(f"/v1/items/{quote(item, safe='')}", timeout=timeout).raise_for_status()


def score(client: httpx.Client, item: str, timeout: float | None) -> tuple[bool, Row]:
    """Whether the job takes the item for a success, and its row."""
    try:
        response = post_item(client, item, timeout)
        body = response.json()
    except httpx.HTTPStatusError as error:
        status = error.response.status_code
        return False, {"id": item, "status": status, "error": f"HTTP {status}: {reason(error.response)}"}
    except (httpx.TransportError, ValueError) as error:
        return False, {"id": item, "status": "error", "error": f"{type(error).__name__}: {error}"}
    fields = body if isinstance(body, dict) else {}
    if fields.get("error"):
        return True, {"id": item, "status": response.status_code, "error": fields["error"]}
    return True, {"id": item, "status": "ok", "score": fields.get("score")}


def reason(response: httpx.Response) -> str:
    try:
        return str(response.json()["error"]["message"])
    except (ValueError, LookupError, TypeError):
        return response.text or response.reason_phrase


class Output:
    """The old file stays until there is a first row to replace it with."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.mode = "w"

    def write(self, rows: list[Row]) -> None:
        if not rows:
            return
        os.makedirs(os.path.dirname(self.path) or ".", exist_ok=True)
        with open(self.path, self.mode, encoding="utf-8") as file:
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        self.mode = "a"


def run(env: Mapping[str, str]) -> None:
    with open(env["BATCH_ITEMS_FILE"], encoding="utf-8") as file:
        items = [item for item in file.read().split("\n") if item]
    seconds = env.get("BATCH_TIMEOUT", "1")
    timeout = float(seconds) if seconds else None
    output = Output(env["BATCH_OUTPUT"])
    held: list[Row] = []
    # The API is plain HTTP on the loopback: no certificates to load, and no proxy to look for.
    with httpx.Client(base_url=env["BATCH_API"], verify=False, trust_env=False) as client:
        for item in items:
            succeeded, row = score(client, item, timeout)
            if env["BATCH_SAVE_SUCCESSES" if succeeded else "BATCH_SAVE_ERRORS"] == "at-once":
                output.write([row])
            else:
                held.append(row)
            if succeeded:
                say(f"{item} ok")
        # The lab holds this request to strike at an exact point, so it must neither time out nor be sent again.
        with suppress(httpx.TransportError):
            client.post("/v1/close", timeout=None)
    output.write(held)
    say(f"Batch finished: {len(items)} items processed.")


def say(line: str) -> None:
    print(line + "\n", end="", flush=True)  # one write even when unbuffered, so that a kill cannot split the line


def main(env: Mapping[str, str]) -> int:
    try:
        run(env)
    except OSError as error:
        print(f"batch: {error}", file=sys.stderr, flush=True)
        return 1
    return 0


if __name__ == "__main__":
    os._exit(main(os.environ))  # everything is flushed, and tearing down the interpreter only costs time
