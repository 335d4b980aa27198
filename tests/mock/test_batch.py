import json
from urllib.parse import quote, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lab.mock.batch import BatchApi, is_failure
from lab.mock.http import HttpRequest
from lab.scenario.schema import ApiRule, Job

ITEMS = tuple(f"A{n}" for n in range(1, 14))
FORM = {"content-type": "application/x-www-form-urlencoded"}


def post(target, body="", headers=None):
    return HttpRequest("POST", target, headers or {}, body.encode())


def built_in(*rules, items=ITEMS):
    return BatchApi(Job(items), rules)


def own(*rules, items=ITEMS, routes=None):
    return BatchApi(Job(items, command="python mine.py", routes=routes or {}), rules)


def statuses(api, *targets, run=1):
    return [api.answer(post(target), run)[0].status for target in targets]


@pytest.mark.parametrize(
    ("target", "body", "item"),
    [
        ("/things/A13", "", "A13"),
        ("/things/A1.json", "", "A1"),
        ("/things?id=A2", "", "A2"),
        ("/things/A1", '{"after": "A13"}', "A1"),
        ("/things", '{"prompt": "Score this:\\nA3"}', "A3"),
        ("/things", "A1, then A12", "A12"),
        ("/things/A14", "BA1 A1_b", None),
    ],
)
def test_an_item_is_named_only_by_a_whole_token(target, body, item):
    assert own().item_of(post(target, body)) == item


def test_an_id_wins_over_one_that_it_starts_with():
    assert own(items=("doc", "doc-1", "doc-10")).item_of(post("/things/doc-1")) == "doc-1"


def test_one_of_ten_thousand_items_is_found():
    api = own(items=tuple(f"doc-{n}" for n in range(10_000)))
    assert api.item_of(post("/things", json.dumps({"text": "a doc " * 1000, "id": "doc-9999"}))) == "doc-9999"


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(min_size=3))
def test_any_id_is_found_however_it_is_encoded(item):
    requests = [
        post("/" + quote(item, safe="")),
        post("/?" + urlencode({"q": item})),
        post("/", json.dumps([item])),
        post("/", json.dumps([item], ensure_ascii=False)),
        post("/", urlencode({"q": item}), FORM),
    ]
    assert [own(items=(item,)).item_of(request) for request in requests] == [item] * 5


def test_the_built_in_routes_are_not_mistaken_for_items():
    api = built_in(items=("v1", "v2", "close", "a/b"))
    targets = ("/v1/items/v2", "/v1/close", "/v1/items/a%2Fb")
    assert [api.item_of(post(target)) for target in targets] == ["v2", None, "a/b"]


def test_the_built_in_job_gets_a_score_that_depends_only_on_the_item():
    first, again, other = (
        json.loads(built_in().answer(post(f"/v1/items/{item}"), 1)[0].body) for item in ("A1", "A1", "A2")
    )
    assert first == again
    assert first["id"] == "A1"
    assert 0 <= first["score"] <= 1
    assert first["score"] != other["score"]


def test_the_first_matching_rule_wins_and_is_named():
    api = built_in(ApiRule(items=("A1",)), ApiRule(status=400))
    answers = [api.answer(post(target), 1) for target in ("/v1/items/A1", "/v1/items/A13", "/v1/close")]
    assert [(response.status, rule) for response, rule in answers] == [(200, 0), (400, 1), (200, None)]
    assert json.loads(answers[1][0].body)["error"]["type"] == "invalid_request_error"


def test_a_bare_rule_covers_every_request_of_a_users_own_job():
    assert statuses(own(ApiRule(status=503)), "/login") == [503]


@pytest.mark.parametrize(("route", "status"), [("POST /v1/cl*", 500), ("/v1/*", 500), ("GET /v1/*", 200), ("/v1", 200)])
def test_a_route_is_a_glob_with_or_without_a_method(route, status):
    assert statuses(built_in(ApiRule(route=route, status=500)), "/v1/close?now") == [status]


def test_a_rule_with_items_and_a_route_needs_both():
    api = own(ApiRule(items=("A1",), route="/a/*", status=500), routes={"/*": {}})
    assert statuses(api, "/a/A1", "/a/A2", "/b/A1") == [500, 200, 200]


def test_times_counts_only_the_requests_that_match():
    api = built_in(ApiRule(items=("A1",), run=2, times=2, status=429))
    assert statuses(api, "/v1/items/A1", run=1) == [200]
    assert statuses(api, "/v1/items/A2", *["/v1/items/A1"] * 3, run=2) == [200, 429, 429, 200]


def test_a_rule_can_set_the_body_and_retry_after():
    response, _ = built_in(ApiRule(status=429, retry_after=0, body="{item}: slow")).answer(post("/v1/items/A1"), 1)
    assert (response.status, response.headers, response.body) == (429, {"Retry-After": "0"}, b"A1: slow")
    assert response.content_type.startswith("text/plain")


@pytest.mark.parametrize("fault", ["hang", "reset"])
def test_a_fault_of_the_connection_sets_the_delivery(fault):
    assert built_in(ApiRule(fault=fault)).answer(post("/v1/items/A1"), 1)[0].delivery == fault


def test_an_error_body_comes_with_status_200():
    response, _ = built_in(ApiRule(fault="error-body")).answer(post("/v1/items/A1"), 1)
    assert response.status == 200
    assert "A1" in json.loads(response.body)["error"]["message"]


def test_an_id_cannot_break_the_json_of_a_declared_body():
    api = own(items=('a"b',), routes={"POST /things/*": {"{item}": [{"text": "got {item}", "n": 1}]}})
    assert json.loads(api.answer(post("/things/a%22b"), 1)[0].body) == {'a"b': [{"text": 'got a"b', "n": 1}]}


def test_an_undeclared_route_is_a_404_that_names_it():
    response, rule = own().answer(post("/v1/items/A1"), 1)
    assert (response.status, rule) == (404, None)
    assert b"POST /v1/items/A1" in response.body


def test_error_statuses_and_faults_are_failures_and_successes_are_not():
    rules = [ApiRule(status=400), ApiRule(fault="error-body"), ApiRule(), ApiRule(status=201, body={})]
    assert [is_failure(rule) for rule in rules] == [True, True, False, False]
