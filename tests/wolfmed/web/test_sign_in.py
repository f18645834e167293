import pytest
from django.test import Client

from resources.models import Room

FORM = {"name": "Grupa"}


@pytest.mark.parametrize("state", ["expired", "changed"])
def test_a_script_is_told_why_before_its_stale_token_is_checked(student, stranger, state):
    browser = Client(enforce_csrf_checks=True)
    if state == "changed":
        browser.force_login(stranger)
    response = browser.post("/rooms/new/", FORM, headers={"X-Account": str(student.pk)})
    assert (response.status_code, response["X-Sign-In"]) == (401, state)


def test_a_form_is_not_saved_as_another_students(signed_in, stranger):
    response = signed_in.post("/rooms/new/", FORM | {"_account": stranger.pk})
    assert response.status_code == 403 and "another account has signed in" in response.text
    assert not Room.objects.filter(**FORM).exists()


@pytest.mark.parametrize(
    ("referer", "page"), [("http://testserver/account/", "/account/"), ("//[", "/")]
)
def test_a_form_sent_signed_out_leads_back_to_its_page(client, student, referer, page):
    form = {"_account": student.pk}
    response = client.post("/account/time-zone/", form, headers={"Referer": referer})
    assert response.url == f"/accounts/login/?next={page}"


def test_the_check_gives_a_token_that_works(student):
    browser = Client(enforce_csrf_checks=True, headers={"X-Account": str(student.pk)})
    browser.force_login(student)
    assert browser.post("/rooms/new/", FORM).status_code == 403
    token = browser.get("/account/check/").cookies["csrftoken"].value
    assert browser.post("/rooms/new/", FORM, headers={"X-CSRFToken": token}).status_code == 302
