import pytest

from rag.prompt.resolving import resolve_prompt
from rag.source_only.intents import commands_in_words


@pytest.mark.parametrize(
    ("request_text", "makes_a_test"),
    [
        ("Napisz jak wykonać test Coombsa", False),
        ("Napisz odpowiedź na pytanie: ile jam ma serce?", False),
        ("How do I make a test for glucose?", False),
        ("Wyjaśnij, jak bije serce i zrób test", True),
        ("What is the heart? Make a test.", True),
    ],
)
def test_a_question_about_a_test_is_not_an_order_to_make_one(request_text, makes_a_test):
    assert bool(commands_in_words(request_text)) is makes_a_test


def test_a_reference_and_a_count_hold_however_they_are_spaced(student, room):
    text = "Czym jest wdech?@oddychanie.md /utworz\xa05"
    prompt = resolve_prompt(user=student, room=room, text=text)
    assert [resource.uri for resource in prompt.attached] == ["docs://oddychanie.md"]
    assert prompt.commands[0].arguments == {"questionCount": 5}


ORDERS = {
    "zrób streszczenie": [("podsumuj", {})],
    "poprosze krotkie podsumowanie": [("podsumuj", {})],
    "mozesz mi strescic ten plik": [("podsumuj", {})],
    "give me a summary": [("podsumuj", {})],
    "daj mi 10 pytań": [("utworz", {"questionCount": 10})],
    "20 pytan z serca": [("utworz", {"questionCount": 20})],
    "zadaj mi kilka pytan": [("utworz", {})],
    "czy mozesz zrobic test": [("utworz", {})],
    "przepytaj mnie": [("quiz", {})],
    "odpytaj mnie z nerek": [("quiz", {})],
    "przepytaj mnie, 25 pytan": [("utworz", {"questionCount": 25})],
    "quiz me": [("quiz", {})],
    "fiszki z oddychania": [("fiszki", {})],
    "chce 15 fiszek": [("fiszki", {"count": 15})],
    "zrob fiszki z pytan": [("fiszki", {})],
    "zrob fiszki i test": [("fiszki", {}), ("utworz", {})],
    "300 pytan ile to minut?": [],
    "streszczenie pls": [("podsumuj", {})],
    "streszcz to": [("podsumuj", {})],
    "w skrocie": [("podsumuj", {})],
    "w skrocie co to sepsa": [],
    "zrub fiszki na kolosa": [("fiszki", {})],
    "potrzebuje fiszek na jutro": [("fiszki", {})],
    "moglabys zrobic 15 fiszek": [("fiszki", {"count": 15})],
    "20 pytan abcd": [("utworz", {"questionCount": 20})],
    "zrob kolosa": [("utworz", {})],
    "napisz co bedzie na kolokwium": [],
    "sprawdz czy umiem": [("quiz", {})],
    "test Coombsa": [],
    "daj mi odpowiedz na pytanie o serce": [],
    "jakie pytania zadac pacjentowi": [],
    "kiedy zrobisz test z glukoza?": [],
    "pytanie: ile jam ma serce": [],
    "pytanie, ile jam ma serce": [],
    "mam pytanie o serce": [],
    "test na HIV": [],
    "nie rob streszczenia": [],
}


def test_orders_in_plain_words_name_their_tools():
    found = {
        text: [(each.tool.commands[0], each.arguments) for each in commands_in_words(text)]
        for text in ORDERS
    }
    assert found == ORDERS
