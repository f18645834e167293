import re
from io import StringIO

from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from wolfmed.accounts.models import ApiToken


def status_with(token, path="/api/v1/rooms"):
    return Client().get(path, headers={"Authorization": f"Bearer {token}"}).status_code


def test_a_token_from_the_account_page_is_shown_once_and_can_be_revoked(signed_in):
    page = signed_in.post(reverse("token_create"), {"name": "Laptop"}).text
    token = re.search(r"wolfmed_[\w-]+", page)[0]
    assert status_with(token) == 200
    assert token not in signed_in.get(reverse("account")).text
    assert token not in str(list(ApiToken.objects.values()))
    signed_in.post(reverse("token_revoke", args=[ApiToken.objects.get().pk]))
    assert status_with(token) == 401


def test_the_command_prints_a_token_that_opens_the_api_and_no_page(student):
    out = StringIO()
    call_command("create_token", "--user", student.email, stdout=out)
    token = out.getvalue().strip()
    assert (status_with(token), status_with(token, reverse("account"))) == (200, 302)
    student.is_active = False
    student.save()
    assert status_with(token) == 401


def test_a_bad_token_is_not_rescued_by_a_session(signed_in):
    response = signed_in.get("/api/v1/rooms", headers={"Authorization": "Bearer żaden"})
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_a_browser_session_works_with_csrf_only(student, room):
    browser = Client(enforce_csrf_checks=True)
    url = f"/api/v1/rooms/{room.pk}/agui"
    assert browser.post(url).json()["error"]["status"] == 401
    browser.force_login(student)
    assert "X-CSRFToken" in browser.post(url).json()["error"]["message"]
    browser.get(reverse("account"))
    csrf = {"X-CSRFToken": browser.cookies["csrftoken"].value}
    assert browser.post(url, headers=csrf).status_code == 201


def test_the_time_zone_must_be_a_real_one(signed_in, student):
    assert signed_in.post(reverse("time_zone"), {"time_zone": "../etc"}).status_code == 400
    signed_in.post(reverse("time_zone"), {"time_zone": "Europe/London"})
    student.refresh_from_db()
    assert student.time_zone == "Europe/London"
