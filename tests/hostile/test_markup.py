"""Nobody's text becomes part of a page, and no page would run it if it did."""

import json
import re

import lxml.html
import pytest
from django.contrib import admin
from django.urls import reverse

from tests.hostile.spoiling import with_added
from tests.support import asking
from tests.support.library import add_file, add_note
from tests.support.needs import ROOT
from tests.support.people import client_of
from tests.support.routes import ROUTES
from tests.support.sending import File, send, text_of
from tests.support.standin import replies
from tests.support.tools import facts
from tests.support.world import LONG_MARKUP, MARKUP, build_world
from wolfmed.accounts.models import User

POLICY = {
    "default-src 'self'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
}
ACTIVE = lxml.etree.XPath(
    """//x-planted | //*[@planted] | //iframe | //object | //embed | //style | //*[@style]
    | //script[not(@src) and not(@type = 'application/json')]
    | //*[@*[starts-with(name(), 'on') or starts-with(name(), 'hx-on')]]
    | //*[starts-with(@href, 'javascript:') or starts-with(@href, 'data:')]
    | //*[contains(@src, '//') or contains(@srcset, '//')] | //link[contains(@href, '//')]"""
)
HOSTILE_REPLY = f"""{LONG_MARKUP} ![a](https://remote.invalid/a.png) ![b][c]
[d](javascript:alert(1))
<img src="//remote.invalid/b.png"> [e](data:text/html,x) <javascript:alert(1)> [[1: {MARKUP}]]

[c]: https://remote.invalid/c.png

```{MARKUP}
{LONG_MARKUP}
```"""


def faults_of(response):
    assert response.status_code < 500, response.request["PATH_INFO"]
    text = text_of(response)
    if not response.get("Content-Type", "").startswith("text/html") or not text.strip():
        return []
    found = [lxml.html.tostring(each)[:120] for each in ACTIVE(lxml.html.document_fromstring(text))]
    if set(response["Content-Security-Policy"].split("; ")) != POLICY:
        found.append("another policy")
    return [f"{response.request['PATH_INFO']}: {each}" for each in found]


@pytest.mark.slow
def test_stored_and_echoed_markup_stays_text_on_every_page(db):
    world = build_world()
    owner, faults, pages_with_markup = world.client("owner"), [], 0
    for route in ROUTES:
        planted = {
            name: File(MARKUP + value.name, f"{LONG_MARKUP},{MARKUP}")
            if isinstance(value, File)
            else LONG_MARKUP
            for name, value in route.fields.items()
        }
        for changed in ({}, planted) if planted else ({},):
            for htmx in (False, True):
                response = send(owner, route, world.ids, htmx=htmx, **changed)
                faults += faults_of(response)
                pages_with_markup += not response.streaming and b"&lt;x-planted" in response.content
    assert not faults, "\n".join(faults)
    assert pages_with_markup > 50

    staff = client_of(User.objects.create_superuser("staff@example.com", "x"))
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        faults += faults_of(staff.get(reverse(f"{name}_changelist")))
        faults += faults_of(staff.get(reverse(f"{name}_changelist"), {"q": LONG_MARKUP}))
        for row in model.objects.all()[:2]:
            for action in ("change", "delete"):
                faults += faults_of(staff.get(reverse(f"{name}_{action}", args=[row.pk])))
    assert not faults, "\n".join(faults)


def test_the_pages_before_sign_in_run_nothing_inline(db, client):
    for address in ("login", "signup", "password/reset", "nothing-here"):
        page = client.get(f"/accounts/{address}/", {"next": LONG_MARKUP})
        assert page.status_code == (404 if address == "nothing-here" else 200)
        assert faults_of(page) == []
        assert faults_of(client.post(f"/accounts/{address}/", {"email": LONG_MARKUP})) == []


def test_no_template_has_inline_script_in_a_branch_that_no_test_takes():
    for template in (ROOT / "templates").rglob("*.html"):
        if text := re.sub(r"{#.*?#}", "", template.read_text()).strip():
            assert ACTIVE(lxml.html.document_fromstring(text)) == [], template


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("prompt", ["Co to?", "/quiz 2", "/fiszki 2", "/podsumuj", "/tlumacz"])
def test_a_models_words_stay_text_and_load_nothing(gemini, student, room, signed_in, prompt):
    add_note(student, room, "Fakty", " ".join(facts(8)))

    def model(request):
        reply = asking.tutor(request)
        return (
            with_added(reply, "<x-planted> ![a](//remote.invalid/a.png)")
            if reply
            else HOSTILE_REPLY
        )

    gemini.responder = model
    run = asking.ask(student, room, f"{prompt} @Fakty")
    assert run.status == "done", run.error
    page = signed_in.get(run.thread.get_absolute_url())
    assert "&lt;x-planted" in page.text
    assert faults_of(page) == []


def test_a_models_tool_calls_and_errors_stay_text(gemini, student, room, signed_in):
    calls = replies.calls(("search", {"query": LONG_MARKUP}), (MARKUP, {MARKUP: MARKUP}))
    gemini.script(calls, replies.http_error(400, LONG_MARKUP))
    run = asking.ask(student, room, "Co to?")
    assert run.status == "failed"
    assert "x-planted" in json.dumps(run.log)
    assert faults_of(signed_in.get(run.thread.get_absolute_url())) == []


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_an_upload_renamed_as_a_page_is_still_an_inert_download(student, room, signed_in, name):
    material = add_file(student, room, name, f"<html><script>alert(1)</script>{HOSTILE_REPLY}")
    signed_in.post(f"/materials/{material.identifier}/", {"title": 'a.html"\r\nX-Planted: 1'})
    download = signed_in.get(f"/materials/{material.identifier}/download/")
    assert download["Content-Type"] == "application/octet-stream"
    assert download["Content-Disposition"].startswith("attachment;")
    assert download["X-Content-Type-Options"] == "nosniff"
    assert "<script>" in text_of(download)
    assert faults_of(signed_in.get("/source/", {"uri": material.uri})) == []
