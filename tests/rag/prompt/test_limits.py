import pytest

from rag.prompt.limits import limits_in_words
from rag.prompt.resolving import resolve_prompt

PAGES = {
    "strony 12-14": "12-14",
    "zrob test ze stron 3-5": "3-5",
    "Co jest na str. 12–14?": "12-14",
    "s. 3 do 5": "3-5",
    "str12": "12",
    "pytania z pierwszych 5 stron": "1-5",
    "od strony 3 do strony 5": "3-5",
    "STRONY OD 3 DO 5": "3-5",
    "strony 3, 5 i 7-9": "3,5,7-9",
    "strony 3-5, 10 pytań": "3-5",
    "ze strony 12 i 20 trudnych pytan": "12",
    "co pisze na 5 stronie": "5",
    "na trzeciej stronie": "3",
    "z 12 strony": "12",
    "między stronami 4 i 9": "4-9",
    "slajdy 5 - 10": "5-10",
    "dawka ze str 4 u dzieci": "4",
    "z anatomii patologicznej strony 3-5": "3-5",
    "pages 10 to 25": "10-25",
    "pp. 3–4": "3-4",
    "what is on p. 7": "7",
    "on the second page": "2",
}
CHAPTERS = {
    "rozdział 2": "2",
    "z rozdzialu drugiego": "2",
    "z drugiego rozdziału": "2",
    "w rozdziale IV": "iv",
    "z II rozdzialu": "ii",
    "z 3. rozdziału": "3",
    "rozdz. 2.4": "2.4",
    "rozdzialy 2 i 3": "2,3",
    "rozdział I": "i",
    "chapter two": "2",
    "chapters 2-4": "2-4",
    "the 3rd chapter": "3",
}
NO_LIMITS = [
    "Wymień strony ciała",
    "po lewej stronie 2 płaty, po prawej stronie 3",
    "z każdej strony 12 żeber",
    "z jednej strony 5 mg, z drugiej strony 10",
    "z 2 strony to pomaga",
    "po drugiej stronie",
    "z obu stron 2 cm",
    "streszczenie na 3 strony",
    "a 2 page summary",
    "Cykl trwa 0,8 s. 3 fazy?",
    "ton S3 i białko p53",
    "rozdział i jego streszczenie",
    "rozdział krwi na frakcje",
    "strona bierna",
    "wchłanianie z pp 70-100%",
]


@pytest.mark.parametrize(("kind", "examples"), [("pages", PAGES), ("chapter", CHAPTERS)])
def test_limits_are_read_as_students_type_them(kind, examples):
    found = {text: [limit[:2] for limit in limits_in_words(text)] for text in examples}
    assert found == {text: [(kind, value)] for text, value in examples.items()}


def test_sides_seconds_and_lengths_limit_nothing():
    assert [text for text in NO_LIMITS if list(limits_in_words(text))] == []


def test_a_limit_leaves_the_request_and_stays_in_the_question(student, room):
    text = "@oddychanie.md /utworz 5 s. 3 do 5 z rozdziału 2"
    prompt = resolve_prompt(user=student, room=room, text=text)
    assert (prompt.pages, prompt.chapter, prompt.request) == ("3-5", "2", "")
    assert prompt.commands[0].arguments == {"questionCount": 5}
    assert prompt.question.endswith("s. 3 do 5 z rozdziału 2")


@pytest.mark.parametrize("start", ["/tlumacz", "Przetłumacz:"])
def test_text_to_translate_is_not_a_limit(student, room, start):
    prompt = resolve_prompt(user=student, room=room, text=f"{start} see page 12")
    assert (prompt.pages, prompt.request[-11:]) == ("", "see page 12")
