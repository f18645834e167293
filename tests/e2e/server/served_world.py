"""The world of world.py on a running server, with each person's cookie and token."""

import json

from websockets.sync.client import connect

from tests.support.world import build_world
from wolfmed.accounts.tokens import create_token

CSRF = "a" * 32


def print_world():
    world = build_world()
    people = {
        role: {
            "session": world.client(role).cookies["sessionid"].value,
            "token": create_token(user, "trial"),
        }
        for role, user in world.users.items()
    }
    print(json.dumps({"ids": world.ids, "people": people}, default=str))


class ServedWorld:
    def __init__(self, server):
        made = server.manage("shell", "-v0", "-c", f"import {__name__} as w; w.print_world()")
        assert made.returncode == 0, made.stderr
        described = json.loads(made.stdout)
        self.url, self.ids, self._people = server.url, described["ids"], described["people"]

    def browser(self, role):
        """The headers of their browser."""
        session = self._people[role]["session"] if role in self._people else ""
        return {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}

    def program(self, role):
        """The headers of a program with their token."""
        known = role in self._people
        return {"Authorization": f"Bearer {self._people[role]['token']}"} if known else {}

    def socket(self, role, path="/ws/jobs/", **options):
        return connect(
            self.url.replace("http", "ws", 1) + path,
            additional_headers=self.browser(role),
            proxy=None,
            **{"origin": self.url} | options,
        )
