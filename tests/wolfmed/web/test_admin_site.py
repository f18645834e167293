import pytest
from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import reverse

from tests.support.library import add_note
from tests.support.people import client_of
from wolfmed.accounts.models import User


@pytest.fixture
def search(db):
    client = client_of(User.objects.create_superuser("admin@example.com", "x"))

    def count_found(model, typed):
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        return client.get(url, {"q": typed}).context["cl"].result_count

    return count_found


def test_a_search_ignores_case_and_diacritics_and_takes_signs_as_typed(search, student, room):
    add_note(student, room, "ŻÓŁTACZKA (typ B)", "Świąd skóry.\nΒ-bloker [2.5] 50% a\\b")
    note = room.notes.model
    found = ["żółtaczka", "zoltaczka SWIAD", "ŹOLTĄ", '"(typ b)"', "β-BLOKER", "[2.5]", "a\\b"]
    missed = ["zoltaczki", "z.ltaczka", "5_%", "[a-z]", "(((", "ż" * 5000]
    assert [typed for typed in found + missed if search(note, typed)] == found


def test_every_search_of_the_admin_does(search):
    Group.objects.create(name="Położne")
    assert search(Group, "POLOZNE") == 1
    for model, model_admin in admin.site._registry.items():
        if model_admin.search_fields:
            assert search(model, "żółtaczka") == 0
            plain = [name for name in model_admin.search_fields if not name.startswith("=")]
            assert all(name.endswith("__contains_folded") for name in plain), model
