import re

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from tests.support.people import client_of
from wolfmed.accounts.tokens import create_token

OLD, NEW = "tętnica-płucna-7", "żyła-wrotna-88"
TYPED = {"password1": NEW, "password2": NEW}


def status_for(token):
    return Client().get("/api/v1/rooms", headers={"Authorization": f"Bearer {token}"}).status_code


@pytest.mark.parametrize("way", ["change", "reset", "command"])
def test_a_new_password_revokes_own_tokens(way, student, stranger, mailoutbox, monkeypatch):
    student.set_password(OLD)
    student.save()
    own, other = create_token(student, "Laptop"), create_token(stranger, "Laptop")
    if way == "change":
        client_of(student).post(reverse("account_change_password"), {"oldpassword": OLD, **TYPED})
    elif way == "reset":
        client = Client()
        client.post(reverse("account_reset_password"), {"email": student.email})
        assert status_for(own) == 200
        client.post(client.get(re.search(r"http\S+/key/\S+", mailoutbox[0].body)[0]).url, TYPED)
    else:
        monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
        call_command("changepassword", student.email)
    assert (status_for(own), status_for(other)) == (401, 200)


def test_hashing_the_same_password_anew_keeps_tokens(student):
    student.password = weak = make_password(OLD, salt="short")
    student.save()
    token = create_token(student, "Laptop")
    assert student.check_password(OLD)
    student.refresh_from_db()
    assert student.password != weak
    assert status_for(token) == 200
