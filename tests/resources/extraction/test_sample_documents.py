"""Files made by real programs, each with the fault that a plain extraction shows."""

from functools import cache

import pytest
from pypdf import PdfReader

from resources.blocks.model import Kind, Page
from resources.extraction.errors import PasswordRequired
from resources.extraction.extract import extract, unlock
from resources.extraction.kinds import FileKind
from resources.extraction.ocr.pages import read_pages
from resources.extraction.rendering.pages import locate_quote
from tests.support.needs import shared_file

pytestmark = pytest.mark.slow

BEAMER = "latex-t1-type3-beamer-perceptron.pdf"
SCAN = "scan-two-column-ustawa-1997.pdf"
MENDED = [
    (BEAMER, 6, "Jeżeli błąd jest równy zero, zwiększ"),
    (BEAMER, 7, "klasyfikuje"),
    ("latex-split-accents-thesis.pdf", 8, "zwany też edytorem sterowanym składnią"),
    ("ghostscript-dziennik-ustaw.pdf", 1, "zarządza się"),
    ("word-lost-spaces.pdf", 1, "w zakupach"),
]


def document(name):
    return shared_file(f"documents/{name}")


@cache
def extracted(name):
    return extract(document(name), FileKind(name.rpartition(".")[2]))


def text_of(name):
    return "\n\n".join(page.text for page in extracted(name).pages)


@pytest.mark.parametrize(("name", "number", "words"), MENDED)
def test_faults_are_mended_and_the_mended_words_are_found_on_the_page(name, number, words):
    assert words in extracted(name).pages[number - 1].text
    assert locate_quote(document(name), FileKind.PDF, number, words)


def test_no_loose_accent_or_t1_code_is_left():
    assert not set("˙˛´") & set(text_of("latex-split-accents-thesis.pdf"))
    assert not set("¡¢¦ª«±¹»") & set(text_of(BEAMER))


def test_a_pdf_from_word_has_the_words_of_its_docx():
    def words(name):
        return [word for word in text_of(name).split() if word.strip("#|-")]

    # Only the Word file describes its picture.
    assert ["Twoje", "logo", *words("word-lost-spaces.pdf")] == words("szablon-wymagan.docx")


def test_printed_labels_and_real_plus_minus_signs_are_kept():
    book = extracted("page-labels-book-de.pdf")
    assert [page.label for page in book.pages[:4]] == ["i", "ii", "iii", "1"]
    assert "±" in text_of("page-labels-book-de.pdf")
    assert "ś" not in text_of("page-labels-book-de.pdf")


def test_running_footers_are_removed():
    assert "/ 12" not in text_of(BEAMER)


def test_a_table_keeps_its_rows_and_superscripts():
    rows = [row for row in text_of("multicolumn.pdf").split("\n") if row.startswith("|")]
    assert [row.count("|") for row in rows] == [6] * 6
    assert "km²" in rows[0]


def test_each_entry_of_an_outline_is_a_heading_on_its_page():
    lesson = extracted("libreoffice-lesson.pdf")
    bookmarks = PdfReader(document("libreoffice-lesson.pdf")).outline
    assert lesson.outline[0].title == bookmarks[0].title
    for entry in lesson.outline:
        lines = lesson.pages[entry.page - 1].text.split("\n")
        assert any(
            line.startswith(f"{'#' * entry.level} ") and entry.title in line for line in lines
        )


def test_a_chapter_without_an_outline_gets_headings_from_its_type_sizes():
    chapter = extract(shared_file("textbook/biopsychologia.pdf"), FileKind.PDF)
    headings = [b for page in chapter.pages for b in page.blocks if b.kind == Kind.HEADING]
    assert [(heading.text, heading.level) for heading in headings[:3]] == [
        ("Biopsychologia", 1),
        ("Wprowadzenie", 2),
        ("Genetyka człowieka", 2),
    ]


def test_a_talk_has_a_page_and_a_title_for_each_slide():
    talk = extracted("hangfire.pptx")
    assert [(page.number, page.text[:2]) for page in talk.pages] == [
        (n, "# ") for n in range(1, 10)
    ]


@pytest.mark.parametrize(("name", "count"), [(SCAN, 9), ("images-only.pdf", 6)])
def test_pages_without_text_are_named_as_unread(name, count):
    assert extracted(name).unread_pages == list(range(1, count + 1))
    assert not text_of(name).strip()


def test_a_scan_in_two_columns_is_read_left_column_first():
    [(_number, scan)] = read_pages(document(SCAN), FileKind.PDF, [2])
    text = Page(scan.blocks).text
    assert "Ustawa reguluje postępowanie ze zwierzętami" in text[:150]
    assert text.index("Art. 3.") < text.index("Art. 4.") < text.index("9) pielęgnacji")
    assert "niewłaściwym" in text


def test_pictures_give_no_text():
    [(_number, scan)] = read_pages(document("images-only.pdf"), FileKind.PDF, [1])
    assert scan.blocks == []


def test_a_locked_pdf_asks_for_its_password(tmp_path):
    with pytest.raises(PasswordRequired):
        extracted("password.pdf")
    unlock(document("password.pdf"), "openpassword", tmp_path / "open.pdf")
    assert extract(tmp_path / "open.pdf", FileKind.PDF).pages[0].text.startswith("Lorem ipsum")
