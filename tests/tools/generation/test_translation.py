import pytest

from tests.support import tutor
from tests.support.documents import note
from tests.support.standin import replies
from tests.support.tools import context_of, facts, sent
from tools.generation.writing.blocks import blocks_of_resources, blocks_of_text
from tools.generation.writing.translation import translate
from wolfmed.errors import LimitExceeded, UserError

NOTE = "# Leki\n\nPodaj 7 mg dożylnie.\n\n- rano\n- wieczorem\n\nPotem podaj 350 mg."


def translated(text):
    context = context_of(None, None)
    return translate(context.model, blocks_of_text(text), "en", context.reporter)


def spoiling(*changes):
    def responder(request):
        blocks = tutor.blocks(request)["blocks"]
        for block in blocks:
            block["text"] = dict(changes).get(block["text"], block["text"])
        return {"blocks": blocks}

    return responder


@pytest.mark.parametrize(
    ("change", "original", "cause"),
    [
        (("PODAJ 7 mg DOŻYLNIE.", "Give 70 mg."), "Podaj 7 mg dożylnie.", "7 mg; 70 mg"),
        (("PODAJ 7 mg DOŻYLNIE.", "Give 7 g."), "Podaj 7 mg dożylnie.", "7 mg; 7 g"),
        (("PODAJ 7 mg DOŻYLNIE.", "Give 350 mg."), "Podaj 7 mg dożylnie.", "7 mg; 350 mg"),
        (("- rano\n- WIECZOREM", "morning, evening"), "- rano\n- wieczorem", "list"),
        (("# Leki", ""), "# Leki", "left out"),
    ],
)
def test_a_spoiled_block_stays_in_the_original(gemini, change, original, cause):
    gemini.responder = spoiling(change)
    sections, (notice,) = translated(NOTE)
    assert [section.text for section in sections if not section.translated] == [original]
    assert cause in notice


def test_text_that_comes_back_as_it_went_is_not_called_a_translation(gemini):
    gemini.responder = {"blocks": [{"number": 0, "text": facts(1)[0]}]}
    with pytest.raises(UserError, match="did not translate"):
        translated(facts(1)[0])


def test_only_the_spoiled_block_is_asked_for_again(gemini):
    gemini.script(spoiling(("PODAJ 7 mg DOŻYLNIE.", "Give 70 mg.")), tutor.tutor)
    (section,), notices = translated(NOTE)
    assert (section.text.lower(), notices) == (NOTE.lower(), [])
    assert [block["number"] for block in sent(gemini, "blocks")[1]["blocks"]] == [1]


def test_a_long_list_goes_in_parts_and_comes_back_whole(gemini):
    gemini.responder = tutor.tutor
    text = "\n".join(f"- {fact}" for fact in facts(500))
    (section,), _notices = translated(text)
    assert section.text.lower() == text.lower()
    assert len(gemini.requests) == 3


def test_finished_parts_survive_a_refused_one(gemini):
    gemini.responder = tutor.tutor
    gemini.script(replies.finish("SAFETY"))
    text = "\n\n".join(facts(300))
    sections, (notice,) = translated(text)
    assert {section.translated for section in sections} == {True, False}
    assert "\n\n".join(section.text for section in sections).lower() == text.lower()
    assert "declined" in notice


def test_too_much_text_is_refused_before_any_request(gemini):
    with pytest.raises(LimitExceeded, match="100000"):
        translated("Serce bije. " * 9000)
    assert gemini.requests == []


@pytest.mark.parametrize(
    ("original", "right", "wrong"),
    [
        ("Nie podawać potasu.", "Avoid potassium.", "Give potassium."),
        ("Podać potas.", "Give potassium.", "Don't give potassium."),
    ],
)
def test_a_block_that_loses_or_gains_a_negation_is_asked_for_again(gemini, original, right, wrong):
    gemini.script(*({"blocks": [{"number": 0, "text": text}]} for text in (wrong, right)))
    assert [section.text for section in translated(original)[0]] == [right]


def test_a_note_keeps_its_bold_words_and_links(room):
    texts = ["Podaj **7 mg** według [ulotki](https://example.com/a).", "- tylko **rano** i w nocy"]
    blocks = blocks_of_resources([note(room, "\n\n".join(texts))], pages="", chapter="")
    assert [block.text for block in blocks] == texts
