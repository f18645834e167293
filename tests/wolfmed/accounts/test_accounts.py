import email
import email.policy
import io
import re

import pytest
from aiosmtpd.controller import Controller
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.test import Client

from tests.support.deployment import free_port, refusing_port
from wolfmed.accounts.models import User

pytestmark = pytest.mark.django_db

ADDRESS = "ola@example.com"
PASSWORD = "tętnica-płucna-7"


def link_in(message):
    body = email.message_from_bytes(message, policy=email.policy.default).get_content()
    return re.search(r"http://testserver(/\S+)", body)[1]


def signs_in(password):
    client = Client()
    client.post("/accounts/login/", {"login": ADDRESS, "password": password})
    return is_signed_in(client)


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def sign_up(client):
    return client.post("/accounts/signup/", {"email": ADDRESS, "password1": PASSWORD}, follow=True)


def choose_password(client, link, password):
    form = client.get(link).url
    client.post(form, {"password1": password, "password2": password})


@pytest.fixture
def inbox(settings):
    received = []

    class Handler:
        async def handle_DATA(self, server, session, envelope):
            received.append(envelope.content)
            return "250 OK"

    server = Controller(Handler(), hostname="127.0.0.1", port=free_port(), server_hostname="mail")
    server.start()
    settings.EMAIL_URL = f"smtp://127.0.0.1:{server.port}"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    yield received
    server.stop()


def test_an_address_is_verified_and_a_password_reset_by_mail(client, inbox):
    sign_up(client)
    assert not is_signed_in(client)
    assert not signs_in(PASSWORD)
    client.post(link_in(inbox[0]))
    assert is_signed_in(client)

    forgetful = Client()
    forgetful.post("/accounts/password/reset/", {"email": ADDRESS})
    choose_password(forgetful, link_in(inbox[-1]), "zastawka-mitralna-2")
    assert signs_in("zastawka-mitralna-2")
    assert not signs_in(PASSWORD)


def test_a_mail_server_that_is_down_is_explained_and_can_be_tried_again(client, inbox, settings):
    working = settings.EMAIL_PORT
    with refusing_port() as settings.EMAIL_PORT:
        response = sign_up(client)
    assert response.status_code == 503
    assert "could not send the e-mail" in response.text

    settings.EMAIL_PORT = working
    # Skips the few minutes that must pass between two messages.
    cache.clear()
    signs_in(PASSWORD)
    assert "/confirm-email/" in link_in(inbox[0])


def test_without_a_mail_server_the_reset_link_waits_in_a_folder(client, settings, tmp_path):
    settings.EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    settings.EMAIL_FILE_PATH = tmp_path
    sign_up(Client())
    response = client.post("/accounts/password/reset/", {"email": ADDRESS}, follow=True)
    assert "This server sends no e-mail" in response.text

    (message,) = tmp_path.iterdir()
    choose_password(client, link_in(message.read_bytes()), "zastawka-mitralna-2")
    assert signs_in("zastawka-mitralna-2")


def test_with_sign_up_closed_only_the_command_makes_accounts(client, settings):
    settings.WOLFMED_SIGNUP = False
    assert "Sign-up is closed" in sign_up(client).text
    assert not User.objects.exists()

    call_command("add_student", ADDRESS, stdout=(printed := io.StringIO()))
    assert signs_in(printed.getvalue().strip())
    with pytest.raises(CommandError, match="already"):
        call_command("add_student", ADDRESS.upper())
