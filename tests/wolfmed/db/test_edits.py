"""Two tabs show one form. Whatever the second sends, the first one's save is not lost unasked."""

import pytest
from django.contrib import admin
from selectolax.lexbor import LexborHTMLParser

from resources.models import Material, Note
from resources.rooms.changes import create_room
from tests.support.library import add_file, add_note
from tests.support.people import client_of
from tests.support.reviewing import add_deck, add_test
from wolfmed.accounts.models import User
from wolfmed.db.edit_admin import CheckedEditAdmin

CONFLICT = "changed somewhere else"


class Tab:
    """A page's edit form, which sends what a browser would."""

    def __init__(self, client, url):
        self.client, self.url = client, url
        self._read(client.get(url).text)

    def _read(self, html):
        form = LexborHTMLParser(html).css_first("form:has([name=version])")
        self.action = form.attributes.get("action") or form.attributes.get("hx-post") or self.url
        self.fields = {}
        for field in form.css("input[name]:not([type=submit]), textarea[name], select[name]"):
            name, value = field.attributes["name"], field.attributes.get("value") or ""
            if field.tag == "select":
                chosen = field.css("[selected]") or field.css("option")[:1]
                value = [option.attributes["value"] or "" for option in chosen]
            elif field.tag == "textarea":
                value = field.text().replace("\n", "\r\n")
            elif field.attributes.get("type") == "checkbox":
                value = ["on"] * ("checked" in field.attributes)
            self.fields[name] = value

    def save(self, **typed):
        page = self.client.post(self.action, self.fields | typed, follow=True)
        if CONFLICT in page.text:
            self._read(page.text)
        return page.text


@pytest.fixture
def other_room(student):
    return create_room(user=student, name="Farmakologia")


@pytest.fixture
def staff(db):
    return client_of(User.objects.create_superuser("admin@example.com", "x"))


@pytest.fixture
def note(student, room):
    return Note.objects.get(pk=add_note(student, room, "Leki", "Podaj 7 mg.\n").identifier)


def now(row):
    return type(row).objects.get(pk=row.pk)


def test_every_form_stops_at_a_conflict_and_replaces_when_saved_again(
    signed_in, staff, student, room, other_room, note
):
    file = Material.objects.get(pk=add_file(student, room, "a.txt", "Pięć płatów.").identifier)
    deck, test = add_deck(student, room), add_test(student, room, [None])
    card, question = deck.cards.get(), test.questions.get()
    for row, url, name in [
        (note, "/notes/{}/", "content"),
        (note, "/notes/{}/", "title"),
        (file, "/materials/{}/", "title"),
        (other_room, "/rooms/{}/settings/", "name"),
        (card, "/study/cards/{}/", "front"),
        (question, "/study/questions/{}/", "stem"),
        (deck, "/study/decks/{}/", "title"),
        (test, "/study/tests/{}/", "title"),
        (note, "/admin/resources/note/{}/change/", "content"),
        (file, "/admin/resources/material/{}/change/", "title"),
        (other_room, "/admin/resources/room/{}/change/", "name"),
        (deck, "/admin/study/deck/{}/change/", "title"),
    ]:
        client = staff if "admin" in url else signed_in
        first, second, idle = (Tab(client, url.format(row.pk)) for _ in range(3))
        one, two = ({name: f"{word} {len(url)}.txt"} for word in ("Pierwszy", "Drugi"))
        assert CONFLICT not in first.save(**one) + first.save(**one) + idle.save(), url
        page = second.save(**two)
        assert CONFLICT in page and one[name] in page and two[name] in page, url
        assert getattr(now(row), name) == one[name], url
        assert CONFLICT not in second.save(**two), url
        assert getattr(now(row), name) == two[name], url


def test_a_stale_tab_keeps_a_rename_and_a_move(signed_in, note, other_room):
    first, second = (Tab(signed_in, f"/notes/{note.pk}/") for _ in range(2))
    first.save(title="Dawki", room=other_room.pk)
    assert CONFLICT not in second.save(content="Podaj 9 mg.")
    saved = now(note)
    assert (saved.title, saved.room, saved.content) == ("Dawki", other_room, "Podaj 9 mg.")


def test_saving_again_replaces_only_what_was_in_conflict(signed_in, note, other_room):
    first, second = (Tab(signed_in, f"/notes/{note.pk}/") for _ in range(2))
    first.save(content="Podaj 8 mg.", title="Dawki", room=other_room.pk)
    assert CONFLICT in second.save(content="Podaj 9 mg.")
    second.save()
    saved = now(note)
    assert (saved.title, saved.room, saved.content) == ("Dawki", other_room, "Podaj 9 mg.")


def test_the_admins_rename_keeps_the_students_newer_text(signed_in, staff, note):
    stale = Tab(staff, f"/admin/resources/note/{note.pk}/change/")
    Tab(signed_in, f"/notes/{note.pk}/").save(content="Podaj 9 mg.\n")
    assert CONFLICT not in stale.save(title="Dawki")
    assert (now(note).title, now(note).content) == ("Dawki", "Podaj 9 mg.\n")


def test_a_stale_admin_tab_does_not_give_a_right_back(staff, student):
    User.objects.filter(pk=student.pk).update(is_staff=True)
    first, second = (Tab(staff, f"/admin/accounts/user/{student.pk}/change/") for _ in range(2))
    first.save(is_staff=[])
    second.save(is_active=[])
    assert (now(student).is_staff, now(student).is_active) == (False, False)


def test_every_admin_that_edits_checks(rf):
    request = rf.get("/")
    request.user = User(is_superuser=True)
    unchecked = [
        model
        for model, each in admin.site._registry.items()
        if type(each).__module__.split(".")[0] not in ("django", "allauth")
        and each.has_change_permission(request)
        and set(each.fields or ["all"]) - set(each.readonly_fields)
        and not isinstance(each, CheckedEditAdmin)
    ]
    assert unchecked == []


def test_a_stale_rename_does_not_share_a_deck_again(signed_in, student, room, other_room):
    deck = add_deck(student, room)
    url = f"/study/decks/{deck.pk}/"
    Tab(signed_in, url).save(room=other_room.pk)
    stale = Tab(signed_in, url)
    Tab(signed_in, url).save(room="")
    stale.save(title="Dawki")
    assert (now(deck).title, now(deck).is_shared) == ("Dawki", False)


def test_a_cards_sides_and_a_questions_key_are_never_mixed(signed_in, student, room):
    card = add_deck(student, room).cards.get()
    question = add_test(student, room, [None]).questions.get()
    for url, one, two in [
        (f"/study/cards/{card.pk}/", {"front": "Dawka u dzieci?"}, {"back": "Dwie tabletki"}),
        (f"/study/questions/{question.pk}/", {"option0": "Inna"}, {"correct1": "on"}),
    ]:
        first, second = Tab(signed_in, url), Tab(signed_in, url)
        first.save(**one)
        assert CONFLICT in second.save(**two)


@pytest.mark.parametrize("version", ["1", "..", "ż" * 5000, "a.b.c.d.e", "\x00"])
def test_an_unknown_version_is_a_conflict(signed_in, note, version):
    tab = Tab(signed_in, f"/notes/{note.pk}/")
    assert CONFLICT in tab.save(content="Nowe.", version=version)
    assert CONFLICT not in tab.save() and now(note).content == "Nowe."


def test_a_new_notes_page_makes_one_note_however_its_text_changes(signed_in, room):
    tab = Tab(signed_in, f"/rooms/{room.pk}/notes/new/")
    assert CONFLICT not in tab.save(title=" Serce  i płuca", content="Cztery\r\njamy.")
    assert CONFLICT in tab.save(title="Serce i płuca", content="Cztery jamy, pięć płatów.")
    tab.save()
    assert room.notes.get().content == "Cztery jamy, pięć płatów."
