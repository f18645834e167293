"""Finds the subject in a student's request, under the words of the asking."""

import re

from resources.text.language import STOP_WORDS
from wolfmed.text import fold

_FILLER = re.compile(
    r"""
    (?:u|s)tworz(?:|yc|ysz|cie)|zrob\w*|(?:wy)?generuj\w*|wygenerowac|przygotuj\w*|przygotowac
    |uloz(?:|yc|ysz)|napis(?:z|ac|zesz)|daj|podaj|zadaj|wez|uzyj|uzywajac|korzystajac|sprawdz\w*
    |(?:prze|od)pytaj|podsum\w+|stresc|streszcz\w+|porownaj|wyjasnij|opisz|omow|prosz\w|poprosz\w
    |chce|chcial\w+|potrzebuj\w|mozesz|pomoz|mi|mnie|moj\w*|moi\w+|mam|jutro|teraz|potem|nastepnie
    |pytan\w*|test(?:|u|y|ow|em|owe|owych)|quiz\w*|fisz\w+|kart(?:|y)|egzamin\w*|kolokwi\w+
    |temat\w*|podstawie|dotycz\w+|odpowiedzi\w*|wyboru|(?:jedno|wielo)krotnego|slow(?:|a|ach)
    |plik\w*|dokument(?:|u|y|ow|em)|notat\w+|material(?:|u|y|ow|em)|teks(?:t|tu|cie)|ksiaz\w+
    |podrecznik\w*|wyklad\w*|zalacz\w+|cal(?:y|a|e|ego|ej|osc|osci)|wszystk\w+|obu|razem|kilka
    |now(?:e|y|ych)|kolejn\w+|wiecej|krotk\w+|krocej|dluzsz\w+|latw\w+|trudn(?:y|e|ych)|sredni(?:e|ch)
    |najwazniejsz\w+|polsku|angielsku|nauki|powtorki|wiedz[ey]
    |create|make|generate|prepare|write|build|give|take|use|using|ask|turn|check|help|want|need|like
    |summar\w+|compare|explain|describe|tell|please|me|my|now|tomorrow|based|topics?|cover(?:|ing)
    |questions?|tests|quizzes|(?:flash)?cards?|exams?|answers?|options?|multiple|choice|words?|mcqs?
    |files?|documents?|docs?|notes?|materials?|text|book|textbook|lectures?|attached|pdf|whole
    |entire|everything|together|few|new|another|again|short(?:|er)|long(?:|er)|brief(?:|ly)|easy
    |medium|hard|difficult|important|key|main|points|polish|english|study|practice|revision
    """,
    re.X,
)
_STOP_WORDS = {fold(word) for words in STOP_WORDS.values() for word in words}
_NAME = re.compile(r"(?!PDF|MCQ)[A-Z]{1,3}")
_WORD = re.compile(r"[^\W_]+")


def subject_words(request: str) -> list[str]:
    """Of "create 10 questions about the heart", only "heart"."""
    words = _WORD.findall(request)
    is_shouted = len(words) > 1 and request.isupper()
    kept: list[str] = []
    for word, following in zip(words, [*words[1:], ""], strict=False):
        is_filler = fold(word) in _STOP_WORDS or _FILLER.fullmatch(fold(word))
        counts_filler = word.isdigit() and (not kept or _FILLER.fullmatch(fold(following)))
        # Capitals make a name of a small word: "MI", "ALL", "witamina A".
        is_name = not is_shouted and _NAME.fullmatch(word) and (kept or len(word) > 1)
        if is_name or not (is_filler or counts_filler):
            kept.append(word)
    return kept
