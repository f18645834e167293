import pytest

from resources.text.language import detect_language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Która zastawka leży po lewej stronie?", "pl"),
        ("ktora zastawka lezy po lewej stronie", "pl"),
        ("What is the heart?", "en"),
        ("Explain the cardiac cycle of a dog", "en"),
        ("Czym jest „fight or flight” i kiedy się pojawia?", "pl"),
        ("Aorta", ""),
        ("120/80", ""),
        ("", ""),
        ("Das Herz ist ein muskuläres Hohlorgan und pumpt Blut.", ""),
        ("Serce jest pompą dla żył. This is the heart.", ""),
    ],
)
def test_language_is_named_only_when_clear(text, language):
    assert detect_language(text) == language
