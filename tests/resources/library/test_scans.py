import io

import pytest
from pypdf import PdfReader, PdfWriter

from resources.extraction.ocr import pages as ocr
from resources.index.documents import stored_extraction
from resources.library.materials.changes import retry_material
from resources.library.materials.uploads import add_material
from resources.models import Document, Material
from tests.support.files import make_image, make_pdf, make_scanned_pdf
from tests.support.library import add_file
from tests.support.needs import program
from tests.support.people import run_queued_jobs
from tests.support.standin import replies


@pytest.fixture
def no_tesseract(monkeypatch):
    monkeypatch.setattr(ocr, "tesseract_available", lambda: False)


def with_scans(count):
    """A page of text, then that many scans."""
    writer, file = PdfWriter(), io.BytesIO()
    writer.append(io.BytesIO(make_pdf(["Serce ma cztery jamy."])))
    writer.append(io.BytesIO(make_scanned_pdf(["Podaj lek doustnie wieczorem."] * count)))
    writer.write(file)
    return file


def transcription(*texts):
    return {"pages": [{"position": n, "text": text} for n, text in enumerate(texts, start=1)]}


def texts_of(material):
    return [page.text for page in stored_extraction(material.uri).pages]


@pytest.mark.slow
def test_tesseract_reads_a_scan_while_the_other_pages_are_already_searchable(student, room):
    program("tesseract")
    meanwhile = []

    def look(event):
        if event["data"].get("stage") == "ocr":
            meanwhile.append(Material.objects.values_list("status", "notices").get())

    material = add_material(
        user=student, room=room, name="a.pdf", file=with_scans(1), inline=True, listener=look
    )
    assert meanwhile[0] == ("ready", ["Scanned pages still being read: 2."])
    assert texts_of(material) == ["Serce ma cztery jamy.", "Podaj lek doustnie wieczorem."]
    assert (material.notices, material.version, Document.objects.get().version) == ([], 2, 2)


def test_with_no_reader_a_notice_names_the_unread_pages(student, room, no_tesseract):
    book = add_file(student, room, "a.pdf", with_scans(3).getvalue())
    assert book.is_ready
    assert book.metadata["notices"][0].endswith(": 2–4.")
    assert "Tesseract" in book.metadata["notices"][1]
    assert add_file(student, room, "b.png", make_image("Tekst")).metadata["status"] == "failed"


@pytest.mark.slow
def test_a_photo_with_no_text_is_never_ready(student, room):
    program("tesseract")
    photo = add_file(student, room, "a.png", make_image())
    assert photo.metadata["status"] == "failed"
    assert "No text was found" in photo.metadata["notices"][0]


def test_a_model_reads_a_few_pages_a_request_and_a_retry_sends_only_the_rest(
    student, room, gemini, no_tesseract
):
    gemini.script(transcription("Dwa", "Trzy", "", "Pięć"), replies.daily_quota())
    material = add_material(user=student, room=room, name="a.pdf", file=with_scans(5), inline=True)
    assert texts_of(material)[1:] == ["Dwa", "Trzy", "", "Pięć", ""]
    unread, transcribed, cause = material.notices
    assert unread.endswith(": 6.") and "language model: 2–3, 5." in transcribed and "quota" in cause

    gemini.script(transcription("Sześć"))
    retry_material(user=student, material_id=material.pk)
    run_queued_jobs()
    assert texts_of(material)[1:] == ["Dwa", "Trzy", "", "Pięć", "Sześć"]
    assert not Material.objects.get().can_retry
    assert Material.objects.get().notices[-1].endswith("no text was found: 4.")
    sent = [PdfReader(io.BytesIO(request.attachments[0][1])) for request in gemini.requests]
    assert [len(pdf.pages) for pdf in sent] == [4, 1, 1]


def test_a_transcription_that_skips_a_page_is_not_filed(student, room, gemini, no_tesseract):
    gemini.script(transcription("Dwa", "Cztery", "Pięć"), transcription("Sześć"))
    material = add_material(user=student, room=room, name="a.pdf", file=with_scans(5), inline=True)
    assert texts_of(material)[1:] == ["", "", "", "", "Sześć"]
    assert material.unread_pages == [2, 3, 4, 5]
