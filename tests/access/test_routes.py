"""Every route as every kind of visitor. The table is in tests/support/routes.py."""

import re
import uuid
from contextlib import ExitStack
from copy import deepcopy

import pytest
from django.urls import URLResolver, get_resolver, resolve

from tests.support.routes import MISSING, OK, ROUTES, SIGN_IN, answer_for
from tests.support.sending import Route, send, text_of, undone
from tests.support.world import PRIVATE, ROLES, SHARED, build_world

# An invitation names its room, and a citation's link carries its own quote.
CARRY_THEIR_TEXT = ("GET /join/", "GET /source/cite/")
HIDDEN_FROM = {"owner": [], "editor": [PRIVATE], "reader": [PRIVATE]}
CSRF_TOKEN = re.compile(r"\b[a-zA-Z0-9]{64}\b")


def patterns(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        pattern = prefix + str(entry.pattern).removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from patterns(entry, pattern)
        else:
            yield pattern


def example_of(pattern):
    return "/" + re.sub(r"\(\?P<\w+>[^)]*\)|<[^>]+>", "1", pattern).removesuffix("$")


def outcome(response):
    if response.status_code == 401 or response.get("Location", "").startswith("/accounts/login/"):
        return SIGN_IN
    return OK if response.status_code < 400 else response.status_code


def appearance(response, ids):
    text = CSRF_TOKEN.sub("", text_of(response))
    for value in ids.values():
        if len(str(value)) > 30:
            text = text.replace(str(value), "")
    return response.status_code, sorted(response.headers), text


def name_of(route):
    return re.sub(r"\W+", "-", route.request).strip("-")


@pytest.fixture(scope="module")
def _shared_world(django_db_setup, django_db_blocker):
    """Built once, in a transaction that is undone after the module. No test here may commit."""
    with ExitStack() as stack:
        with django_db_blocker.unblock():
            stack.enter_context(undone())
            world = build_world()
            signed_in = {role: world.client(role) for role in ROLES}
        yield (
            world,
            {role: (client, deepcopy(client.cookies)) for role, client in signed_in.items()},
        )
        with django_db_blocker.unblock():
            stack.close()


@pytest.fixture
def world(_shared_world, db):
    return _shared_world[0]


@pytest.fixture
def clients(_shared_world, db):
    """Gives a role's client as it was just after signing in."""

    def client_of(role):
        client, cookies = _shared_world[1][role]
        client.cookies = deepcopy(cookies)
        return client

    return client_of


def test_the_table_has_every_route_and_method(world):
    listed = {(resolve(route.address(world.ids)).route, route.method) for route in ROUTES}
    own = {pattern for pattern in patterns() if not pattern.startswith(("admin/", "accounts/"))}
    assert own - {pattern for pattern, _ in listed} == set(), "add to tests/support/routes.py"

    owner, unlisted = world.client("owner"), set()
    for route in ROUTES:
        method = "POST" if route.method == "GET" else "GET"
        other = Route(f"{method} {route.request.split()[1]}", route.answers)
        is_listed = (resolve(route.address(world.ids)).route, method) in listed
        if not is_listed and send(owner, other, world.ids).status_code != 405:
            unlisted.add(other.request)
    assert unlisted == set(), "add to tests/support/routes.py"


@pytest.mark.parametrize("route", ROUTES, ids=name_of)
def test_everyone_gets_what_the_table_says_and_sees_no_more(world, clients, route):
    unknown = {
        name: uuid.uuid4() if len(str(value)) == 36 else value for name, value in world.ids.items()
    }
    for role in ROLES:
        client = clients(role)
        response, expected = send(client, route, world.ids), answer_for(role, route.answers)
        assert outcome(response) == expected, role
        if expected == MISSING:
            missing = appearance(send(client, route, unknown), unknown)
            assert appearance(response, world.ids) == missing, f"{role} can tell it from missing"
        text = "" if route.request.startswith(CARRY_THEIR_TEXT) else text_of(response)
        hidden = HIDDEN_FROM.get(role, [PRIVATE, SHARED])
        assert [word for word in hidden if word in text] == [], role


def test_the_admin_sends_everyone_but_staff_to_sign_in(signed_in, client):
    addresses = [example_of(each) for each in patterns() if each.startswith("admin/")]
    addresses.remove("/admin/login/")
    assert len(addresses) > 30
    for address in addresses:
        for visitor in (signed_in, client):
            location = visitor.get(address).get("Location", "")
            assert re.match("/(admin|accounts)/login/|/admin/$", location), address


def test_of_the_account_pages_only_the_ways_in_are_open(db, client):
    addresses = [example_of(each) for each in patterns() if each.startswith("accounts/")]
    opened = {address for address in addresses if client.get(address).status_code == 200}
    ways_in = "/accounts/(login|signup|inactive|confirm-email|password/reset)/"
    assert "/accounts/login/" in opened
    assert [address for address in opened if not re.match(ways_in, address)] == []


def test_the_health_probes_are_open_and_give_only_states(db, client):
    for address in ("/healthz", "/readyz"):
        assert set(client.get(address).json().values()) == {"ok"}
