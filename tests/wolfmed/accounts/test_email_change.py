import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from wolfmed.accounts.models import User

PASSWORD, PAGE = "tętnica-płucna-7", "/accounts/email/"


def signs_in(client, email):
    response = client.post("/accounts/login/", {"login": email, "password": PASSWORD})
    return response.status_code == 302


@pytest.fixture
def ola(db, client):
    user = User.objects.create_user("ola@example.com", PASSWORD)
    EmailAddress.objects.create(user=user, email=user.email, primary=True)
    assert signs_in(client, user.email)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return user


def test_with_no_mail_server_the_address_changes_at_once(client, ola):
    client.post(PAGE, {"email": "Nowa@example.com", "action_add": ""})
    assert User.objects.get().email == "nowa@example.com"
    assert signs_in(Client(), "nowa@example.com")
    assert not signs_in(Client(), "ola@example.com")


def test_a_taken_address_is_refused(client, ola, stranger):
    page = client.post(PAGE, {"email": stranger.email.upper(), "action_add": ""})
    assert "Another account has this e-mail." in page.text
    assert signs_in(Client(), "ola@example.com")


def test_an_old_session_is_asked_for_the_password(client, ola, settings):
    settings.ACCOUNT_REAUTHENTICATION_TIMEOUT = 0
    response = client.post(PAGE, {"email": "nowa@example.com", "action_add": ""})
    assert response.url.startswith("/accounts/reauthenticate/")
    assert User.objects.get().email == "ola@example.com"


def test_with_a_mail_server_the_old_address_stays_until_the_new_is_verified(client, ola, settings):
    settings.EMAIL_URL = "smtp://mail.example.com"
    EmailAddress.objects.update(verified=True)
    page = client.post(PAGE, {"email": "nowa@example.com", "action_add": ""}, follow=True)
    assert "our message to nowa@example.com" in page.text
    client.post(PAGE, {"email": "nowa@example.com", "action_remove": ""})
    assert [each.email for each in EmailAddress.objects.all()] == ["ola@example.com"]
    assert User.objects.get().email == "ola@example.com"
