from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.urls import reverse

from progress.models import Job
from rag.models import Thread
from resources.access import personal_room
from resources.models import Document
from resources.search.finding import search
from tests.support.asking import ask, sensible_model, submit
from tests.support.library import add_note
from tests.support.people import run_queued_jobs
from tests.support.standin import replies
from tests.wolfmed.llm.conversation import QUESTION, new_client
from wolfmed.accounts.allowances import charged_to
from wolfmed.errors import TooManyRequests
from wolfmed.llm.errors import AllowanceUsedUp
from wolfmed.llm.file_search import FileSearchStore
from wolfmed.models import DailyUse

pytestmark = pytest.mark.usefixtures("ledger")
HEART = "Ile jam ma serce?"


def used(user=None, kind="requests"):
    return sum(DailyUse.objects.filter(user=user).values_list(kind, flat=True))


@pytest.mark.django_db(transaction=True)
def test_every_request_that_the_service_sees_is_in_the_ledger(
    student, room, gemini, settings, signed_in
):
    settings.WOLFMED_EMBEDDING_MODEL = "gemini-embedding-2"
    gemini.responder = sensible_model
    search([add_note(student, room, "Serce", "Serce człowieka ma cztery jamy.")], "serce")
    run_queued_jobs()
    gemini.script(replies.overloaded())
    ask(student, room, "#Serce Ile jam ma serce?")
    ask(student, room, "@anatomia-serca.md /utworz 12")
    assert used(student, "generations") == len(gemini.requests) + len(gemini.readings) > 4
    assert gemini.readings
    run_queued_jobs()
    before = used(student, "embeddings")
    signed_in.get(f"/rooms/{room.pk}/search/", {"q": "jamy"})
    assert used(student, "embeddings") == before + 1 > 2
    gemini.script("Tak.")
    FileSearchStore(gemini.stores.create()).retrieve("serce")
    assert used(kind="file_searches") == 1
    assert used() == len(gemini.requests) + len(gemini.readings) + len(gemini.embedded)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("limit", ["STUDENT", "SITE"])
def test_requests_side_by_side_cannot_pass_an_allowance(student, gemini, settings, limit):
    setattr(settings, f"WOLFMED_MAX_{limit}_REQUESTS", 5)
    gemini.responder = "Cztery."

    def send(_number):
        with closing(connection), charged_to(student.pk), suppress(AllowanceUsedUp):
            new_client().generate(QUESTION)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(send, range(16)))
    assert len(gemini.requests) == used(student) == used() == 5


@pytest.mark.django_db(transaction=True)
def test_past_her_allowance_a_student_gets_answers_and_tests_from_the_sources(
    student, stranger, room, gemini, settings
):
    settings.WOLFMED_MAX_STUDENT_REQUESTS = 2
    gemini.responder = sensible_model
    assert not ask(student, room, HEART).source_only
    Thread.objects.all().delete()
    runs = [ask(student, room, text) for text in (HEART, "/quiz", "daj mi 3 pytania")]
    for run in runs:
        assert (run.status, run.source_only, run.requests) == ("done", True, 0)
        assert "You have used today's allowance" in run.notices[0]
    assert runs[0].cited_answer.citations
    assert [len(run.artifacts) for run in runs] == [0, 1, 1]
    assert not ask(stranger, personal_room(stranger), HEART).source_only
    DailyUse.objects.update(day=F("day") - timedelta(days=1))
    assert not ask(student, room, HEART).source_only


def test_the_sites_allowance_outlives_the_account_that_spent_it(
    student, stranger, room, gemini, settings
):
    settings.WOLFMED_MAX_SITE_REQUESTS = 1
    gemini.responder = sensible_model
    first = ask(stranger, personal_room(stranger), HEART)
    assert first.cited_answer.citations and "could not be checked" in first.notices[-1]
    stranger.delete()
    assert "This site has used" in ask(student, room, HEART).notices[0]
    assert (used(), used(student)) == (1, 0)


def test_embedding_leaves_half_for_questions_and_holds_up_nobody_else(
    student, stranger, room, gemini, settings
):
    settings.WOLFMED_EMBEDDING_MODEL, settings.WOLFMED_MAX_STUDENT_REQUESTS = "gemini-e", 4
    notes = [add_note(student, room, f"N{n}", f"Serce ma jam {n}.") for n in range(4)]
    theirs = add_note(stranger, personal_room(stranger), "Nerki", "Nerki są dwie, lewa i prawa.")
    search([*notes, theirs], "serce")
    run_queued_jobs()
    assert (used(student), used(stranger)) == (2, 1)
    assert Document.objects.filter(embedded_with="").count() == 2
    assert not Job.objects.filter(status="failed").exists()


def test_the_hourly_limit_outlives_threads_and_jobs_but_not_the_hour(student, room, settings):
    settings.WOLFMED_MAX_RUNS_PER_HOUR = 1
    for _hour in range(2):
        submit(student, room, HEART)
        Thread.objects.all().delete()
        Job.objects.all().delete()
        with pytest.raises(TooManyRequests):
            submit(student, room, HEART)
        DailyUse.objects.update(hour_started_at=F("hour_started_at") - timedelta(minutes=61))


def test_the_admin_shows_use_by_day_and_by_student(student, room, gemini, admin_client):
    gemini.responder = sensible_model
    ask(student, room, HEART)
    address = reverse("admin:wolfmed_dailyuse_changelist")
    page = admin_client.get(address).text
    assert student.email in page and "The whole site" in page
    assert "The whole site" not in admin_client.get(address, {"q": student.email}).text
