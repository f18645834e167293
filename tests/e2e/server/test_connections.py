"""What only the running server can show: origins, bodies that are never read, socket frames."""

import json
from contextlib import closing
from http.client import HTTPConnection

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

MEGABYTE = 1024 * 1024


@pytest.mark.parametrize("origin", [None, "null", "https://other.invalid", "http://127.0.0.1:1"])
def test_a_socket_from_another_origin_is_refused(served, origin):
    with pytest.raises(InvalidStatus, match="403"):
        served.socket("owner", origin=origin)


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        ("[" * 4000, 4400),
        ("[" * 100_000, 1009),
        (b"\0", 4400),
        ('{"job": "\\ud800"}', 4400),
    ],
    ids=["nested", "large", "binary", "surrogate"],
)
def test_a_bad_frame_closes_its_socket(served, frame, code):
    with served.socket("owner") as socket, pytest.raises(ConnectionClosed) as closed:
        socket.send(frame)
        socket.recv(10)
    assert closed.value.rcvd.code == code


@pytest.mark.parametrize(
    ("role", "address", "content_type", "named"),
    [
        ("owner", "/rooms/{room}/materials/", "multipart/form-data; boundary=x", "200 MB"),
        ("owner", "/api/v1/rooms/{room}/documents", "multipart/form-data; boundary=x", "200 MB"),
        ("owner", "/notes/{note}/", "application/x-www-form-urlencoded", "1024 KB"),
        ("signed out", "/accounts/login/", "multipart/form-data; boundary=x", "200 MB"),
    ],
)
def test_a_body_announced_as_too_large_is_refused_unread(
    served, role, address, content_type, named
):
    headers = {"Content-Type": content_type, "Content-Length": str(202 * MEGABYTE)}
    with closing(HTTPConnection(served.url.removeprefix("http://"), timeout=20)) as connection:
        connection.request(
            "POST", address.format(**served.ids), None, served.browser(role) | headers
        )
        response = connection.getresponse()
        assert (response.status, named in response.read().decode()) == (413, True)


@pytest.mark.parametrize("address", ["/api/v1/rooms", "/mcp"])
def test_a_body_of_no_stated_length_is_refused_before_it_ends(served, address):
    headers = {"Content-Type": "application/json", "Transfer-Encoding": "chunked"}
    with closing(HTTPConnection(served.url.removeprefix("http://"), timeout=20)) as connection:
        connection.request("POST", address, None, served.program("owner") | headers)
        connection.send(b"%x\r\n%b\r\n" % (5 * MEGABYTE, b" " * 5 * MEGABYTE))
        assert connection.getresponse().status == 413


@pytest.mark.parametrize(
    "parameters",
    [
        "[" * 100_000 + "]" * 100_000,
        json.dumps({"name": "search", "arguments": {"query": "serce\ud800"}}),
        json.dumps({"name": "search", "arguments": {"query": "a", "uris": ["docs://a\0.md"]}}),
    ],
    ids=["nested", "surrogate", "nul"],
)
def test_mcp_explains_a_bad_call(served, parameters):
    body = f'{{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {parameters}}}'
    headers = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    answer = httpx2.post(
        f"{served.url}/mcp",
        content=body,
        headers=served.program("owner") | headers,
        trust_env=False,
    )
    assert answer.status_code == 400 or answer.json()["result"]["isError"], answer.text
