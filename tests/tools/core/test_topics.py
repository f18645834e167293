import pytest

from tools.core.topics import subject_words


@pytest.mark.parametrize(
    ("request_text", "subject"),
    [
        ("Take and create 10 questions", ""),
        ("Zrób mi proszę 20 trudnych pytań z całego pliku na jutro", ""),
        ("What is the heart?", "heart"),
        ("I want questions on MI from this PDF", "MI"),
        ("ZRÓB MI TEST Z ANATOMII", "ANATOMII"),
        ("compare heart and lungs", "heart lungs"),
        ("Ułóż 5 pytań: cukrzyca typu 2", "cukrzyca typu 2"),
        ("fiszki: witamina A i testosteron", "witamina A testosteron"),
    ],
)
def test_only_the_subject_is_left_of_a_request(request_text, subject):
    assert " ".join(subject_words(request_text)) == subject
