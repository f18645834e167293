import pytest

from resources.registry import access_resource
from resources.schemes.course_docs import SAMPLES_DIR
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


def test_a_textbook_chapter_gives_twenty_questions_from_end_to_end(use, student, room):
    data = shared_file("textbook/biopsychologia.pdf").read_bytes()
    items = use("utworz", add_file(student, room, "biopsychologia.pdf", data), questionCount=20)
    pages = [item["source"]["page"] for item in items]
    assert len(items) == 20 and min(pages) < 7 and max(pages) > 24


def test_a_text_with_no_facts_is_refused_with_the_reason(use, student, room):
    note = add_note(student, room, "Plan", "Jutro trzeba powtórzyć cały materiał z wykładu.")
    with pytest.raises(UserError, match="too few definitions"):
        use("utworz", note)
