import pytest

from resources.registry import access_resource
from resources.schemes.course_docs import SAMPLES_DIR
from tests.support.documents import LESSON, LESSON_PAGES, book
from tests.support.library import add_file, add_note
from tests.support.needs import shared_file
from tests.support.tools import context_of
from tools.artifacts import artifact_json
from tools.models import Writing
from tools.registry import by_command, run_tool
from wolfmed.errors import UserError


@pytest.fixture
def use(student, room):
    def use(command, source, **arguments):
        context = context_of(student, room, source, key=command)
        outcome = run_tool(by_command(command), context, arguments)
        return artifact_json(student, outcome.artifact)["items"]

    return use


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES_DIR.glob("*.md")))
def test_each_shipped_chapter_carries_ten_questions_ten_cards_and_a_summary(use, name):
    chapter = access_resource(None, f"docs://{name}")
    assert len(use("utworz", chapter)) == len(use("fiszki", chapter)) == 10
    use("podsumuj", chapter)
    quotes = [citation["quote"] for citation in Writing.objects.get().content["citations"]]
    assert 50 <= len(" ".join(quotes).split()) <= 100


@pytest.mark.slow
def test_a_textbook_chapter_gives_twenty_questions_from_end_to_end(use, student, room):
    data = shared_file("textbook/biopsychologia.pdf").read_bytes()
    items = use("utworz", add_file(student, room, "biopsychologia.pdf", data), questionCount=20)
    pages = [item["source"]["page"] for item in items]
    assert len(items) == 20 and min(pages) < 7 and max(pages) > 24


def test_a_text_with_no_facts_is_refused_with_the_reason(use, student, room):
    note = add_note(student, room, "Plan", "Jutro trzeba powtórzyć cały materiał z wykładu.")
    with pytest.raises(UserError, match="too few definitions"):
        use("utworz", note)


def made_from_lesson(student, room, command, arguments, **limits):
    context = context_of(student, room, add_note(student, room, "Lekcja", LESSON), **limits)
    outcome = run_tool(by_command(command), context, arguments)
    quotes = [item["source"]["quote"] for item in artifact_json(student, outcome.artifact)["items"]]
    return [quote.split()[0] for quote in quotes], " ".join(outcome.notices)


@pytest.mark.parametrize(("command", "count"), [("utworz", "questionCount"), ("fiszki", "count")])
def test_a_thin_topic_comes_first_and_fills_up_from_its_file(student, room, command, count):
    terms, notices = made_from_lesson(student, room, command, {"topic": "ataksja", count: 3})
    assert set(terms[:2]) == {"Ataksja", "Apraksja"} and len(terms) == 3
    assert "around it (1 of 3)" in notices


@pytest.mark.parametrize("command", ["utworz", "fiszki"])
@pytest.mark.parametrize("arguments", [{}, {"topic": "rozmowa z rodziną"}])
def test_a_chapter_that_gives_nothing_is_not_left(student, room, command, arguments):
    with pytest.raises(UserError, match="too few definitions"):
        made_from_lesson(student, room, command, arguments, chapter="Wywiad")


@pytest.mark.parametrize("is_attached", [True, False])
def test_a_topic_fills_up_only_within_the_pages(student, room, is_attached):
    source = book(room, LESSON_PAGES)

    def pages_asked(pages):
        attached = [source] * is_attached
        context = context_of(student, room, *attached, searchable=[source], key=pages, pages=pages)
        outcome = run_tool(by_command("utworz"), context, {"topic": "rozmowa z rodziną"})
        return {
            item["source"]["page"] for item in artifact_json(student, outcome.artifact)["items"]
        }

    with pytest.raises(UserError, match="too few definitions"):
        pages_asked("2")
    assert pages_asked("2-3") == {3}


def test_a_section_that_gives_something_is_kept_to(student, room):
    terms, notices = made_from_lesson(student, room, "utworz", {}, chapter="Ruch")
    assert set(terms) == {"Ataksja", "Apraksja"} and "2 of the 10" in notices
