import pytest
from django.contrib.auth.models import Permission

from rag.models import Thread
from resources.models import Note
from tests.support.library import add_note
from tests.support.people import client_of
from wolfmed.accounts.models import User

USERS = "/admin/accounts/user/"


@pytest.fixture
def admin(db):
    return User.objects.create_superuser("admin@example.com", "x")


@pytest.fixture
def group(student, stranger):
    room = student.rooms.create(name="Grupa")
    room.memberships.create(user=stranger, role="editor")
    room.threads.create(owner=stranger)
    add_note(student, room, "Właścicielki", "Tekst.")
    add_note(stranger, room, "Koleżanki", "Tekst.")
    return room


@pytest.mark.parametrize("in_bulk", [False, True])
def test_a_deleted_user_s_room_passes_to_a_member(admin, group, student, stranger, in_bulk):
    client, chosen = client_of(admin), {"action": "delete_selected", "_selected_action": student.pk}
    url = USERS if in_bulk else f"{USERS}{student.pk}/delete/"
    warning = (client.post(url, chosen) if in_bulk else client.get(url)).text
    assert ("Właścicielki" in warning, "Koleżanki" in warning) == (True, False)
    assert student.rooms.filter(pk=group.pk).exists()

    client.post(url, chosen | {"post": "yes"})

    assert not User.objects.filter(pk=student.pk).exists()
    assert stranger.rooms.filter(pk=group.pk).exists()
    assert (Note.objects.get().title, Thread.objects.get().owner) == ("Koleżanki", stranger)


def test_a_room_passes_over_a_member_who_is_deleted_too(admin, group, student, stranger):
    group.memberships.create(user=admin, role="reader")
    chosen = {"action": "delete_selected", "_selected_action": [student.pk, stranger.pk]}
    client_of(admin).post(USERS, chosen | {"post": "yes"})
    assert User.objects.get().rooms.filter(pk=group.pk).exists()


def test_staff_cannot_raise_their_own_rights_or_touch_a_superuser(admin):
    staff = User.objects.create_user("staff@example.com", is_staff=True)
    staff.user_permissions.set(Permission.objects.filter(codename__endswith="_user"))
    client = client_of(staff)
    client.post(f"{USERS}{staff.pk}/change/", {"is_active": "on", "is_superuser": "on"})
    assert User.objects.get(is_superuser=True) == admin
    assert client.post(f"{USERS}{admin.pk}/change/").status_code == 403
    chosen = {"action": "delete_selected", "_selected_action": admin.pk, "post": "yes"}
    assert client.post(USERS, chosen).status_code == 403
