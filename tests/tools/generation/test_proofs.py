import pytest
from django.urls import reverse
from django.utils import translation

from resources.citations.citation import Citation
from resources.citations.evidence import find_evidence
from resources.citations.text import CitedText
from tests.support import tutor
from tests.support.asking import ask
from tests.support.banks import bring_in
from tests.support.documents import passages_from
from tests.support.library import add_note
from tests.support.standin import replies
from tests.support.tools import Replies, context_of, facts
from tools.artifacts import artifact_json
from tools.checks.questions import check_card, check_question
from tools.generation.writing.storage import as_markdown
from tools.items import DraftCard, DraftQuestion
from tools.models import Writing
from tools.registry import by_command, run_tool
from tools.study.formats.wolfmed_json import questions_json
from tools.study.models import Card, Test
from wolfmed.errors import UserError

OPIOID = "Agonista receptorów opioidowych"
DOSES = "Dorośli przyjmują 500 mg leku, a dzieci 250 mg."
PLAIN = ("Czym popija się lek?", "wodą", "Lek popija się wodą.")


@pytest.fixture
def made(gemini, student, room):
    def run(command, text, arguments, **options):
        context = context_of(student, room, add_note(student, room, "Lek", text), **options)
        return run_tool(by_command(command), context, arguments)

    gemini.responder = tutor.tutor
    return run


@pytest.fixture
def saved_cards(made, gemini, student):
    def run(*cards):
        written = [{"passage": "P1", "front": f, "back": b, "quote": q} for f, b, q in cards]
        gemini.responder = {"cards": written}
        outcome = made("fiszki", f"# Morfina\n\n{OPIOID}. {DOSES} {PLAIN[2]}", {"count": 2})
        items = artifact_json(student, outcome.artifact)["items"]
        return {card["back"]: card["source"]["status"] for card in items}

    return run


def test_code_keeps_an_opposite_off_a_card_whatever_the_reader_says(saved_cards):
    card = ("Jak morfina działa na receptory?", "antagonista", OPIOID)
    assert saved_cards(card, PLAIN) == {"wodą": "supported"}


def test_a_card_that_the_second_reading_doubts_is_not_saved(saved_cards, gemini):
    gemini.reader = replies.reading("250 mg")
    card = ("Ile leku przyjmują dorośli?", "250 mg", "leku, a dzieci 250 mg")
    assert saved_cards(card, PLAIN) == {"wodą": "supported"}
    assert DOSES in gemini.readings[0].prompt


def test_no_card_is_saved_unread(saved_cards, gemini):
    gemini.reader = {"readings": []}
    with pytest.raises(UserError):
        saved_cards(PLAIN)


def test_a_question_with_an_unproved_explanation_is_not_saved(made, gemini, student):
    def embellish(request):
        reply = tutor.tutor(request)
        for question in reply.get("questions", [])[:1]:
            question["explanation"] = "Tak jest, bo to leczy raka."
        return reply

    gemini.responder, gemini.reader = embellish, replies.reading("raka")
    result = artifact_json(student, made("quiz", " ".join(facts(20)), {"count": 3}).artifact)
    assert result["rejected"]["not_proved"] and "raka" not in str(result["items"])


def test_each_sentence_of_a_summary_is_read_again(made, gemini):
    gemini.reader = replies.reading(facts(1)[0])
    made("podsumuj", " ".join(facts(6)), {})
    cited = CitedText.from_json(Writing.objects.get().content)
    assert [each.status for each in cited.citations] == ["doubted"] + ["supported"] * 5


def test_a_second_reading_is_replayed_after_a_crash(gemini, student, room):
    gemini.responder, store = tutor.tutor, Replies()
    note = add_note(student, room, "Lek", " ".join(facts(6)))
    for key in ("before", "after"):
        run_tool(by_command("podsumuj"), context_of(student, room, note, key=key, store=store), {})
    assert (Writing.objects.count(), len(gemini.readings)) == (2, 1)


@pytest.mark.parametrize(
    ("source", "quote", "code"),
    [
        ("1. Co podać?\na) glukozę doustnie\nb) wodę\nc) sok", "glukozę doustnie", "unfit_quote"),
        ("Podaje się [?] glukozy doustnie.", "Podaje się [?] glukozy", "unfit_quote"),
        ("Nie wolno: a) palić, b) podawać glukozy.", "podawać glukozy", "not_proved"),
    ],
)
def test_an_option_an_unsure_line_or_a_ban_gives_no_card_or_key(source, quote, code):
    [passage] = passages_from(source)
    stem, options = "Co dostaje chory?", ("glukozę", "insulinę")
    faults = check_card(DraftCard(stem, options[0], quote, passage), language="pl")
    question = DraftQuestion(stem, options, 0, "", quote, passage)
    faults += check_question(question, option_count=2, language="pl")
    assert [fault.code for fault in faults] == [code] * 2


def test_a_card_that_the_student_rewrites_is_no_longer_supported(saved_cards, client, student):
    saved_cards(PLAIN)
    client.force_login(student)
    url = reverse("study:card_edit", args=[Card.objects.get().pk])
    client.post(url, {"front": PLAIN[0], "back": "mlekiem"})
    assert [(c.back, c.citation.status) for c in Card.objects.all()] == [("mlekiem", "unchecked")]


def test_a_file_cannot_state_a_status_but_an_unchanged_question_keeps_its_own(made, student):
    made("quiz", " ".join(facts(20)), {"count": 3})
    test = Test.objects.get()
    records = questions_json(test)
    records[0]["data"]["answers"][0]["option"] = "co innego"
    records[1]["source"]["explanation"] = "To leczy raka."
    assert bring_in(student, records).updated == 2
    assert [q.citation.status for q in test.questions.all()] == ["unchecked"] * 2 + ["supported"]
    test.delete()
    imported = bring_in(student, records).collection
    assert {q.citation.status for q in imported.questions.all()} == {"unchecked"}


@pytest.mark.parametrize("language", ["pl", "en"])
def test_a_failed_sentence_of_a_saved_summary_proves_nothing(student, room, language):
    text = "Alfa leczy kaszel.⟦1⟧ Beta leczy raka.⟦2⟧⟦?⟧ Gamma leczy ból⟦3⟧. Delta leczy astmę.⟦-⟧"
    cited = CitedText(text, (Citation("docs://a.md", "A", None, "lek"),) * 3)
    with translation.override(language):
        note = as_markdown(Writing(type="summary", content=cited.to_json()))
    passage = passages_from(note)[0]
    quotes = ["Alfa leczy kaszel", "Beta leczy raka", "Gamma leczy ból", "Delta leczy astmę"]
    assert [bool(find_evidence(q, passage).flaw) for q in quotes] == [False, True, False, True]
    add_note(student, room, "Skrót", note)
    answer = ask(student, room, "@Skrót Co leczy raka?").cited_answer
    assert {each.status for each in answer.citations if "raka" in each.quote} == {"unchecked"}
