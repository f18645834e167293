"""Jobs that version 0.1 left in the queue still run. Every name here is as it stored them."""

from django.core.files.uploadedfile import SimpleUploadedFile

from progress.models import Job
from rag.models import Run, Thread
from resources.library.materials.uploads import add_material
from resources.models import Material
from tests.support.library import add_note
from wolfmed.celery import app


def queued(owner, kind, payload):
    return Job.objects.create(owner=owner, kind=kind, payload=payload, language="pl")


def deliver(job, monkeypatch):
    # A worker closes its connection after each task, which would end the test's transaction.
    monkeypatch.setattr("progress.tasks.close_old_connections", lambda: None)
    app.tasks["progress.work"](str(job.pk))
    job.refresh_from_db()
    assert (job.status, job.error) == ("done", "")


def test_a_queued_prompt_is_answered(student, room, monkeypatch):
    add_note(student, room, "Lek", "Dawka leku Kardiomiks wynosi 7 mg.")
    run = Run(thread=Thread.objects.create(owner=student, room=room), status="running")
    run.prompt = run.question = "Dawka leku Kardiomiks?"
    run.job = queued(student, "run", {"run": str(run.pk)})
    run.save()
    deliver(run.job, monkeypatch)
    run.refresh_from_db()
    assert run.status == "done"
    assert "7 mg" in run.cited_answer.text


def test_a_queued_file_is_read(student, room, monkeypatch):
    file = SimpleUploadedFile("lek.txt", b"Dawka leku Kardiomiks wynosi 7 mg.")
    material = add_material(user=student, room=room, name=file.name, file=file)
    job = queued(student, "import", {"material": str(material.pk)})
    Material.objects.update(job=job)
    deliver(job, monkeypatch)
    assert Material.objects.get().status == "ready"


def test_a_queued_embedding_ends_well(student, monkeypatch):
    deliver(queued(student, "embed", {}), monkeypatch)
