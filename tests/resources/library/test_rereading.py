"""Reading again what an earlier version stored. tests/e2e/server/test_upgrade.py has a real one."""

import io
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from progress.jobs import run_here
from progress.models import Job
from resources.blocks.model import Page
from resources.blocks.stored_text import page_from_text
from resources.citations.citation import Citation
from resources.extraction.faults import Cause, Fault
from resources.extraction.ocr import reader
from resources.extraction.result import Extraction, Omission, Omitted
from resources.index.documents import stored_extraction
from resources.index.writing import index_document
from resources.library.materials.changes import retry_material
from resources.library.materials.typed_values import type_value
from resources.library.materials.uploads import add_material
from resources.library.rereading.job import request_rereading
from resources.models import Material, SavedScan
from tests.support.files import make_scanned_pdf
from tests.support.library import add_file
from tests.support.people import run_queued_jobs
from tests.support.scanned import line_picture, scanned_page
from tools.study.saving import NewCard, save_deck

OLD, NEW = "Dawka fentanylu wynosi 50 mg.", "Dawka fentanylu wynosi 50 µg."
UNSURE = "Dawka fentanylu wynosi {50 pg}."


@pytest.fixture
def engine(monkeypatch):
    """A list of what each scanned page in turn gives: a line, None if illegible, or a fault."""
    script = []

    def read_image(image, number):
        found = script.pop(0)
        if isinstance(found, Fault):
            raise found
        yield line_picture(found) if found else Omission(Omitted.WRITING)
        yield scanned_page(found, number) if found else Page([], number)

    monkeypatch.setattr(reader, "read_image", read_image)
    yield script
    assert script == []


@pytest.fixture
def add_old(student, room):
    def add_old(name, data, *texts, **fields):
        """Adds a file whose pages an earlier version read as these texts."""
        material = Material.objects.get(pk=add_file(student, room, name, data).identifier)
        numbers = range(1, len(texts) + 1) if material.page_count else [None]
        pages = list(map(page_from_text, texts, numbers))
        index_document(material.uri, material.version, Extraction(pages))
        material.assets.all().delete()
        Material.objects.filter(pk=material.pk).update(reading_format=0, **fields)
        return material

    return add_old


def texts(material):
    return [page.text for page in stored_extraction(material.uri).pages]


def reread():
    request_rereading()
    run_queued_jobs()


def waiting():
    return Job.objects.filter(status=Job.Status.QUEUED)


def test_files_are_read_again_one_at_a_time_after_imports(add_old, student, room):
    large, small = add_old("a.txt", f"{NEW} Koniec.", OLD), add_old("b.txt", NEW, OLD)
    add_material(user=student, room=room, name="c.txt", file=io.BytesIO(b"Serce."))
    request_rereading()
    run_here(waiting().get(kind="import").pk)
    assert not waiting()
    request_rereading()
    request_rereading()
    run_here(waiting().get().pk)
    assert (texts(small), texts(large)) == ([NEW], [OLD])
    run_queued_jobs()
    assert texts(large) == [f"{NEW} Koniec."]
    request_rereading()
    assert not waiting()


def test_a_file_that_fails_keeps_its_text_holds_up_no_other_and_is_tried_later(add_old, signed_in):
    lost, other = add_old("a.txt", NEW, OLD), add_old("b.txt", f"{NEW} Koniec.", OLD)
    default_storage.delete(lost.file.name)
    reread()
    assert (texts(lost), texts(other)) == ([OLD], [f"{NEW} Koniec."])
    assert "An earlier version read this file" in signed_in.get("/source/", {"uri": lost.uri}).text

    default_storage.save(lost.file.name, io.BytesIO(NEW.encode()))
    Material.objects.update(reread_after=timezone.now() - timedelta(seconds=1))
    reread()
    assert texts(lost) == [NEW]


def test_a_scan_gives_way_to_an_import_and_goes_on_where_it_stopped(add_old, engine, student, room):
    engine += ["a", "b"]
    scan = add_old("a.pdf", make_scanned_pdf(["a", "b"]), OLD, "Stara strona.")
    request_rereading()
    job = waiting().get()
    add_material(user=student, room=room, name="c.txt", file=io.BytesIO(b"Serce."))
    engine.append(NEW)
    run_here(job.pk)
    assert texts(scan) == [OLD, "Stara strona."]

    run_queued_jobs()
    engine.append("Nowa strona.")
    reread()
    assert texts(scan) == [NEW, "Nowa strona."]
    assert scan.assets.count() == 2 and not SavedScan.objects.exists()


def test_a_page_that_only_a_model_could_read_is_kept(add_old, engine):
    engine += ["a", "b"]
    scan = add_old("a.pdf", make_scanned_pdf(["a", "b"]), OLD, "Pismo.", transcribed_pages=[1, 2])
    engine += [NEW, None]
    reread()
    scan.refresh_from_db()
    assert (texts(scan), scan.transcribed_pages) == ([NEW, "Pismo."], [2])
    assert len(scan.notices) == 1


def test_a_typed_value_outlives_a_new_reading(engine, student, room):
    engine += [UNSURE, UNSURE]
    scan = add_file(student, room, "a.pdf", make_scanned_pdf(["a"]))
    place = {"page": 1, "line": line_picture(UNSURE).key, "ordinal": 1}
    assert Material.objects.get().notices
    type_value(user=student, material_id=scan.identifier, value="50 µg", **place)
    assert not Material.objects.get().notices
    Material.objects.update(reading_format=0)
    reread()
    assert texts(scan) == [NEW]
    assert not Material.objects.get().notices


def test_trying_an_old_file_again_holds_the_cards_that_it_changes(add_old, engine, student, room):
    engine += ["a", Fault(Cause.DAMAGED)]
    scan = add_old("a.pdf", make_scanned_pdf(["a", "b"]), "Wstęp.", OLD)
    cards = [NewCard("Dawka?", "50 mg", Citation(scan.uri, "a", 2, OLD))]
    deck = save_deck(user=student, room=room, title="Leki", cards=cards, origin="model")
    engine.append(NEW)
    retry_material(user=student, material_id=scan.pk)
    run_queued_jobs()
    assert deck.cards.get().new_reading == NEW
