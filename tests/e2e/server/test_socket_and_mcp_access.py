"""What lies outside the URL conf, on the running server."""

import json
import uuid
from string import Template

import httpx2
import pytest
from websockets.exceptions import InvalidStatus

from progress.listening.sockets import socket_routes
from rag.mcp.server import server_for
from tests.support.routes import ALONE, MEMBERS, MISSING, OK, SIGN_IN, STUDENTS, answer_for
from tests.support.world import ROLES, SHARED

SOCKETS = {"ws/jobs/": ALONE}
SEARCH = '{"name": "search", "arguments": {"query": "dawka leku"%s}}'
# A method, its parameters with $name for one of the world's ids, and who may call it.
MCP_CALLS = [
    ("ping", "{}", STUDENTS),
    ("tools/list", "{}", STUDENTS),
    ("resources/list", "{}", STUDENTS),
    ("resources/read", '{"uri": "docs://list"}', STUDENTS),
    ("resources/read", '{"uri": "note://$note"}', MEMBERS),
    ("resources/read", '{"uri": "material://$material"}', MEMBERS),
    ("tools/call", SEARCH % "", STUDENTS),
    ("tools/call", SEARCH % ', "room_id": "$room"', MEMBERS),
    ("tools/call", SEARCH % ', "uris": ["material://$material"]', MEMBERS),
]


def first_event(served, role, path, job):
    with served.socket(role, f"/{path}") as socket:
        socket.send(json.dumps({"job": job}))
        return json.loads(socket.recv(20).replace(job, ""))


def test_the_tables_have_every_socket_and_mcp_method():
    assert {str(route.pattern) for route in socket_routes} == {*SOCKETS, ""}
    offered = set(server_for(None, "")._request_handlers) - {"server/discover"}
    assert offered == {method for method, _, _ in MCP_CALLS}


@pytest.mark.parametrize("role", ROLES)
def test_sockets(served, role):
    for path, answers in SOCKETS.items():
        if answer_for(role, answers) == SIGN_IN:
            with pytest.raises(InvalidStatus, match="403"):
                served.socket(role, f"/{path}")
        else:
            heard = first_event(served, role, path, served.ids["job"])
            is_missing = heard == first_event(served, role, path, str(uuid.uuid4()))
            assert (MISSING if is_missing else OK) == answer_for(role, answers)


@pytest.mark.parametrize("role", ROLES)
def test_mcp(served, role):
    unknown = {name: uuid.uuid4() for name in served.ids}
    headers = served.program(role) | {"Accept": "application/json, text/event-stream"}
    # A browser's cookie must open nothing here, as there is no check for forged requests.
    headers |= served.browser("owner")

    def call(method, parameters, ids):
        parameters = json.loads(Template(parameters).substitute(ids))
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}
        return http.post(f"{served.url}/mcp", json=body)

    seen = ""
    with httpx2.Client(headers=headers, trust_env=False, timeout=30) as http:
        for method, parameters, answers in MCP_CALLS:
            response, expected = call(method, parameters, served.ids), answer_for(role, answers)
            seen += response.text
            if expected == SIGN_IN:
                assert response.status_code == 401
            elif expected == MISSING:
                assert response.text == call(method, parameters, unknown).text
            else:
                assert not response.json()["result"].get("isError"), response.text
    assert (SHARED in seen) == (answer_for(role, MEMBERS) == OK)
