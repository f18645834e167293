from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from rag.models import Run
from resources.access import rooms_of
from resources.citations.citation import Citation
from resources.models import Invitation
from resources.rooms import sharing
from tests.support.asking import ask, submit
from tests.support.library import add_note
from tests.support.people import client_of, run_queued_jobs
from wolfmed.errors import UserError


@pytest.fixture
def shared(student):
    return student.rooms.create(name="Grupa")


@pytest.fixture
def link(signed_in, shared):
    signed_in.post(reverse("invite", args=[shared.pk]), {"role": "reader", "days": "7"})
    return Invitation.objects.get().get_absolute_url()


def roles(user):
    return [room.role for room in rooms_of(user)[1:]]


def test_opening_a_link_only_asks_and_confirming_joins(link, stranger):
    client = client_of(stranger)
    assert "Grupa" in client.get(link).text
    assert roles(stranger) == []
    client.post(link)
    assert roles(stranger) == ["reader"]


@pytest.mark.parametrize("ending", ["expired", "revoked"])
def test_a_link_stops_working(link, signed_in, shared, stranger, ending):
    if ending == "expired":
        Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    else:
        signed_in.post(reverse("invitation_revoke", args=[shared.pk, Invitation.objects.get().pk]))
    assert client_of(stranger).post(link).status_code == 404
    assert roles(stranger) == []


def test_a_link_changes_no_existing_role(link, signed_in, shared, student, stranger):
    shared.memberships.create(user=stranger, role="editor")
    signed_in.post(link)
    client_of(stranger).post(link)
    assert (roles(student), roles(stranger)) == (["owner"], ["editor"])


def test_only_the_owner_sees_the_links(link, signed_in, shared, stranger):
    client = client_of(stranger)
    client.post(link)
    page = reverse("members", args=[shared.pk])
    assert (link in signed_in.get(page).text, link in client.get(page).text) == (True, False)


def test_nobody_is_invited_as_owner_for_ever_or_to_a_personal_room(student, room, shared):
    for room_id, role, days in (
        (shared.pk, "owner", 7),
        (shared.pk, "reader", 999),
        (room.pk, "reader", 7),
    ):
        with pytest.raises(UserError):
            sharing.invite(user=student, room_id=room_id, role=role, days=days)


def test_someone_removed_loses_everything_at_once(link, signed_in, shared, student, stranger):
    note = add_note(student, shared, "Leki", "Dawka heparyny wynosi 7 mg. Reszta jest tajna.")
    client = client_of(stranger)
    client.post(link)
    own_room, joined = rooms_of(stranger)
    assert "7 mg" in ask(stranger, joined, "Jaka dawka heparyny?").cited_answer.text
    waiting = submit(stranger, joined, "Jaka dawka heparyny?")
    elsewhere = submit(stranger, own_room, "Jaka dawka heparyny?", pins=[f"@{note.uri}"])

    signed_in.post(reverse("member_remove", args=[shared.pk, shared.memberships.get().pk]))
    run_queued_jobs()

    assert Run.objects.get(pk=waiting.pk).status == "stopped"
    assert Run.objects.get(pk=elsewhere.pk).status == "failed"
    assert client.get("/api/rag/progress", {"jobId": waiting.job_id}).status_code == 404
    assert client.get(waiting.thread.get_absolute_url()).status_code == 404
    assert "tajna" not in client.get(Citation(note.uri, "Leki", None, "Dawka heparyny").url).text
    assert client.post(link).status_code == 404


def link_for(role, owner, room):
    return sharing.invite(user=owner, room_id=room.pk, role=role, days=7).get_absolute_url()


def test_a_demoted_editor_cannot_come_back_as_an_editor(link, signed_in, shared, student, stranger):
    client, old_link = client_of(stranger), link_for("editor", student, shared)
    client.post(old_link)
    demote = reverse("member_role", args=[shared.pk, shared.memberships.get().pk])
    assert "were revoked" in signed_in.post(demote, {"role": "reader"}, follow=True).text
    assert client.post(old_link).status_code == 404
    client.post(reverse("room_leave", args=[shared.pk]))
    assert client.post(old_link).status_code == 404
    client.post(link)
    assert roles(stranger) == ["reader"]


@pytest.mark.parametrize(
    ("held", "offered", "told", "given"),
    [
        ("reader", "editor", "add your own files", "editor"),
        ("reader", "reader", "your role stays: Reader", "reader"),
        ("editor", "reader", "your role stays: Editor", "editor"),
    ],
)
def test_a_member_gets_what_the_link_says(shared, student, stranger, held, offered, told, given):
    shared.memberships.create(user=stranger, role=held)
    client, link = client_of(stranger), link_for(offered, student, shared)
    assert told in client.get(link).text
    client.post(link)
    assert roles(stranger) == [given]
