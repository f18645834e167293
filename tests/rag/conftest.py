from functools import partial

import pytest

from tests.support import asking
from tests.support.library import add_note


@pytest.fixture
def ask(student, room):
    return partial(asking.ask, student, room)


@pytest.fixture
def two_doses(student, room):
    return (
        add_note(student, room, "A", "Dawka leku Kardiomiks wynosi 7 mg."),
        add_note(student, room, "B", "Dawka leku Kardiomiks wynosi 350 mg."),
    )
