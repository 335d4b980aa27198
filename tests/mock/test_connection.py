from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lab.errors import Broken
from lab.mock.connection import Connection
from lab.mock.http import HttpRequest, HttpResponse

GET = b"GET /a HTTP/1.1\r\nHost: x\r\n\r\n"
POST = b"POST /b?c=d HTTP/1.1\r\nHost: x\r\nContent-Length: 5\r\n\r\nhello"
CHUNKED_HEAD = b"POST /c HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
CHUNKED = CHUNKED_HEAD + b"2\r\nhe\r\n3\r\nllo\r\n0\r\n\r\n"


def exchange(request, response):
    connection = Connection()
    connection.receive(request)
    return connection.respond(response)


def test_a_request_is_read_with_its_header_names_in_lower_case():
    assert Connection().receive(POST) == [HttpRequest("POST", "/b?c=d", {"host": "x", "content-length": "5"}, b"hello")]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.integers(0, len(POST + CHUNKED + GET))))
def test_requests_are_the_same_wherever_the_bytes_are_split(cuts):
    stream, connection = POST + CHUNKED + GET, Connection()
    pieces = [stream[start:end] for start, end in pairwise([0, *sorted(cuts), len(stream)])]
    read = [(request.path, request.body) for piece in pieces for request in connection.receive(piece)]
    assert read == [("/b", b"hello"), ("/c", b"hello"), ("/a", b"")]


def test_late_answers_go_to_their_requests_in_order_and_head_gets_no_body():
    connection = Connection()
    connection.receive(GET.replace(b"GET", b"HEAD"))
    connection.receive(GET)
    head, close = connection.respond(HttpResponse(body=b"{}"))
    assert head.endswith(b"Content-Length: 2\r\n\r\n")
    assert not close
    assert connection.respond(HttpResponse(body=b"{}")) == (head + b"{}", False)


@pytest.mark.parametrize("sent", [GET.replace(b"1.1", b"1.0"), GET.replace(b"x\r\n", b"x\r\nConnection: close\r\n")])
def test_the_connection_closes_when_the_client_will_not_keep_it(sent):
    assert exchange(sent, HttpResponse())[1]


def test_a_websocket_can_be_refused_and_the_connection_used_again():
    connection = Connection()
    [offer] = connection.receive(GET.replace(b"x\r\n", b"x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"))
    sent, close = connection.respond(HttpResponse(426))
    assert offer.headers["upgrade"] == "websocket"
    assert sent.startswith(b"HTTP/1.1 426 Upgrade Required\r\n")
    assert not close
    assert [request.path for request in connection.receive(POST)] == ["/b"]


def test_a_cut_response_promises_the_whole_body_and_sends_half():
    sent, close = exchange(GET, HttpResponse(body=b"12345678", delivery="cut"))
    assert sent.endswith(b"Content-Length: 8\r\n\r\n1234")
    assert close


def test_a_status_with_no_standard_name_and_extra_headers_are_sent():
    sent, _ = exchange(GET, HttpResponse(529, headers={"Retry-After": "2"}))
    assert sent.startswith(b"HTTP/1.1 529 ")
    assert b"\r\nRetry-After: 2\r\n" in sent


def test_no_content_means_no_body():
    assert exchange(GET, HttpResponse(204, b"{}"))[0].endswith(b"\r\n\r\n")


@pytest.mark.parametrize("sent", [b"hello there\r\n\r\n", b"\x16\x03\x01", CHUNKED_HEAD + b"zz\r\n"])
def test_broken_http_breaks_the_trial(sent):
    with pytest.raises(Broken, match="broken HTTP"):
        Connection().receive(sent)


def test_an_oversized_body_is_refused_as_soon_as_it_is_announced():
    with pytest.raises(Broken, match="more than 64 MB"):
        Connection().receive(POST.replace(b": 5", b": %d" % (64 * 2**20 + 1)))


def test_a_chunked_body_is_refused_once_it_grows_past_the_limit():
    connection, megabyte = Connection(), b"100000\r\n" + bytes(2**20) + b"\r\n"
    connection.receive(CHUNKED_HEAD)
    for _ in range(64):
        connection.receive(megabyte)
    with pytest.raises(Broken, match="more than 64 MB"):
        connection.receive(b"1\r\nx\r\n")
