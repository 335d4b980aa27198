"""The API that a job calls, answering as the scenario's rules say."""

from collections import Counter
from fnmatch import fnmatchcase
from urllib.parse import unquote
from zlib import crc32

from msgspec.structs import replace

from lab.mock.http import HttpRequest, HttpResponse
from lab.mock.mentions import Mentions
from lab.mock.wire.body import json_response
from lab.mock.wire.openai_error import error_body
from lab.scenario.schema import ApiRule, Job

ITEM_PATH = "/v1/items/"
CLOSE_PATH = "/v1/close"


def is_failure(rule: ApiRule) -> bool:
    """Whether a request that meets this rule is denied its result."""
    return rule.fault is not None or rule.status >= 300


class BatchApi:
    """One for each trial: it counts the matches of each rule."""

    def __init__(self, job: Job, rules: tuple[ApiRule, ...]) -> None:
        self._job = job
        self._built_in = job.command is None
        self._items = frozenset(job.items)
        self._mentions = Mentions(job.items)
        self._rules = [(rule, frozenset(rule.items)) for rule in rules]
        self._matches: Counter[int] = Counter()

    def item_of(self, http: HttpRequest) -> str | None:
        """The job's item that this request names, if any."""
        # The built-in job's routes are read exactly, or an item called `v1` would be named by all of them.
        if self._built_in and (http.path == CLOSE_PATH or http.path.startswith(ITEM_PATH)):
            item = unquote(http.path.removeprefix(ITEM_PATH))
            return item if item in self._items else None
        return self._mentions.item_in(http)

    def answer(self, http: HttpRequest, run: int) -> tuple[HttpResponse, int | None]:
        """The response in the job's Nth run, and the index of the rule that shaped it. Each call counts for `times`."""
        item = self.item_of(http)
        for index, (rule, items) in enumerate(self._rules):
            spent = rule.times is not None and self._matches[index] >= rule.times
            if not spent and rule.run in (None, run) and self._covers(rule, items, http, item):
                self._matches[index] += 1
                return self._ruled(rule, http, item), index
        return self._healthy(http, item), None

    def _covers(self, rule: ApiRule, items: frozenset[str], http: HttpRequest, item: str | None) -> bool:
        if not items and rule.route is None:
            return item is not None or not self._built_in
        return (not items or item in items) and (rule.route is None or _on_route(http, rule.route))

    def _ruled(self, rule: ApiRule, http: HttpRequest, item: str | None) -> HttpResponse:
        if rule.fault == "hang" or rule.fault == "reset":
            return HttpResponse(delivery=rule.fault)
        if rule.body is not None:
            response = _declared(rule.body, item, rule.status)
        elif is_failure(rule):
            message = f"The request for {item or http.path} could not be processed."
            response = json_response(error_body(rule.status, message), rule.status)
        else:
            response = self._healthy(http, item, rule.status)
        if rule.retry_after is None:
            return response
        return replace(response, headers={"Retry-After": str(rule.retry_after)})

    def _healthy(self, http: HttpRequest, item: str | None, status: int = 200) -> HttpResponse:
        for route, body in self._job.routes.items():
            if _on_route(http, route):
                return _declared(body, item, status)
        if self._built_in and http.method == "POST":
            if http.path == CLOSE_PATH:
                return json_response({}, status)
            if item is not None and http.path.startswith(ITEM_PATH):
                return json_response({"id": item, "score": round(crc32(item.encode()) / 2**32, 3)}, status)
        return json_response(error_body(404, f"{http.method} {http.path} is not among the job's routes."), 404)


def _on_route(http: HttpRequest, route: str) -> bool:
    """A route is `METHOD /glob` or `/glob`."""
    method, glob = (http.method, route) if route.startswith("/") else route.partition(" ")[::2]
    return method.upper() == http.method and fnmatchcase(unquote(http.path), glob.strip())


def _declared(body: object, item: str | None, status: int) -> HttpResponse:
    filled = body if item is None else _fill(body, item)
    if isinstance(filled, str):
        return HttpResponse(status, filled.encode(), "text/plain; charset=utf-8")
    return json_response(filled, status)


def _fill(value: object, item: str) -> object:
    """Done before encoding, so that no id can break the JSON."""
    match value:
        case str():
            return value.replace("{item}", item)
        case list():
            return [_fill(each, item) for each in value]
        case dict():
            return {_fill(key, item): _fill(each, item) for key, each in value.items()}
    return value
