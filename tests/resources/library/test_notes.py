"""Notes' earlier versions, and the limits on notes and rooms."""

from datetime import UTC, datetime
from functools import partial
from io import BytesIO
from itertools import count
from zipfile import ZipFile

import pytest

from rag.account_data.archive import write_archive
from resources.library.notes import (
    MAX_EARLIER_VERSIONS,
    MAX_MARKS,
    create_note,
    move_note,
    update_note,
)
from resources.library.quota import bytes_used
from resources.models import Note
from resources.views.notes import MAX_PREVIEWS_A_MINUTE
from tests.support.library import add_file
from tests.support.people import client_of
from tests.support.reviewing import shared_room
from wolfmed.errors import LimitExceeded
from wolfmed.markdown import render_markdown


def write(user, room, first, *later):
    note = create_note(user=user, room=room, title="Leki", content=first)
    for text in later:
        note = update_note(user=user, note_id=note.pk, title="Leki", content=text)
    return note


def texts(note):
    return [version.content for version in note.earlier_versions.all()]


def test_only_the_newest_versions_are_kept_and_a_repeat_is_none(student, room):
    note = write(student, room, *(f"{n // 2} mg" for n in range(2 * MAX_EARLIER_VERSIONS + 4)))
    assert texts(note) == [f"{n} mg" for n in range(MAX_EARLIER_VERSIONS, 0, -1)]


def test_an_earlier_version_is_opened_and_restoring_it_keeps_the_current(signed_in, student, room):
    note = write(student, room, "Podaj 7 mg.", "Pomyłka.")
    url, query = f"/notes/{note.pk}/", f"?earlier={note.earlier_versions.get().pk}"
    assert url + query in signed_in.get(url).text
    page = signed_in.get(url + query)
    assert "\nPodaj 7 mg.</textarea>" in page.text
    typed = {"title": "Leki", "content": "Podaj 7 mg.", "version": page.context["edit"].version}
    signed_in.post(url, typed)
    assert Note.objects.get().content == "Podaj 7 mg."
    assert texts(note) == ["Pomyłka.", "Podaj 7 mg."]


def test_what_was_deleted_before_a_move_is_not_shown_to_the_new_room(student, stranger, room):
    note = write(student, room, "Tajne.", "Jawne.")
    secret = note.earlier_versions.get()
    move_note(user=student, note_id=note.pk, room_id=shared_room(student, stranger, "editor").pk)
    update_note(user=student, note_id=note.pk, title="Leki", content="Nowsze.")
    editor, url = client_of(stranger), f"/notes/{note.pk}/"
    page = editor.get(url).text
    assert "Jawne." in page and "Tajne." not in page
    assert editor.get(url, {"earlier": secret.pk}).status_code == 404
    assert "Tajne." in client_of(student).get(url).text


def test_the_accounts_download_has_earlier_versions(student, room):
    write(student, room, "Raz.", "Dwa.", "Trzy.")
    write_archive(student, file := BytesIO())
    archive = ZipFile(file)
    found = [archive.read(name) for name in archive.namelist() if "/earlier versions/" in name]
    assert sorted(found) == [b"Dwa.", b"Raz."]


def test_notes_and_their_versions_count_in_the_quota(student, room, settings):
    settings.WOLFMED_MAX_STUDENT_MB = 1
    note = write(student, room, "ż " * 200_000, "a " * 200_000)
    assert bytes_used(student) == 1_000_000
    more = "b " * 30_000
    for add in (
        lambda: write(student, room, more),
        lambda: update_note(user=student, note_id=note.pk, title="Leki", content=more),
        lambda: add_file(student, room, "a.txt", more),
    ):
        with pytest.raises(LimitExceeded, match="limit of 1 MB"):
            add()
    assert Note.objects.get().content == note.content and len(texts(note)) == 1
    note.delete()
    assert bytes_used(student) == 0


def test_previews_are_limited_by_student_and_minute(signed_in, stranger, monkeypatch):
    def preview(client, minute):
        now = datetime.now(UTC).replace(hour=1, minute=minute)
        monkeypatch.setattr("django.utils.timezone.now", lambda: now)
        return client.post("/notes/preview/", {"content": "a"}).status_code

    assert {preview(signed_in, 1) for _ in range(MAX_PREVIEWS_A_MINUTE)} == {200}
    assert preview(signed_in, 1) == 429
    assert (preview(client_of(stranger), 1), preview(signed_in, 2)) == (200, 200)


def test_rooms_are_capped(signed_in, room, settings):
    settings.WOLFMED_MAX_ROOMS = 1
    assert signed_in.post("/rooms/new/", {"name": "A"}).status_code == 302
    refused = signed_in.post("/rooms/new/", {"name": "B"})
    assert refused.status_code == 413 and "limit of rooms" in refused.text


@pytest.mark.parametrize("unit", ["[", "![", "[a](", "*a", "&", "<", "`a", "a\n", "|"])
def test_a_flood_of_signs_is_refused_before_it_is_parsed(signed_in, room, unit):
    typed = {"title": "Znaki", "content": unit * (MAX_MARKS + 1)}
    for address in ("/notes/preview/", f"/rooms/{room.pk}/notes/new/"):
        assert (
            "Markdown signs" in signed_in.post(address, typed, headers={"HX-Request": "true"}).text
        )
    assert not Note.objects.exists()


def test_markdown_that_takes_too_long_is_shown_as_typed(monkeypatch):
    # Each look at the clock is a millisecond later.
    monkeypatch.setattr("time.thread_time", partial(next, count(step=0.001)))
    assert render_markdown("**<a>**") == "<p><strong>&lt;a&gt;</strong></p>\n"
    assert render_markdown("**<a>**" + "[" * 2000).startswith("<p>**&lt;a&gt;**[[")
