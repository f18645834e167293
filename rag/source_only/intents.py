"""With no model to decide, plain words such as "create 10 questions" still name a tool."""

import re

from rag.prompt.commands import Command
from resources.text.requests import ASIDES, GIVE_VERBS, MAKE_VERBS
from tools.base import Tool
from tools.core.arguments import takes_bare, typed_arguments
from tools.registry import by_command
from wolfmed.text import fold

_COUNT = r"(?:(?P<count>\d{1,9})\s+(?:\w+\s+){0,2}?)?"
_MAKE = rf"\b(?:{MAKE_VERBS})\b(?:\s+[^\s\d]+){{0,3}}?\s+"
# "Daj" and "proszę" also ask for answers, so what is wanted must follow at once.
_GIVE = (
    rf"(?:^|\b(?P<give>{GIVE_VERBS})\s+)"
    r"(?:(?:mi|me|o|a|an|some|jakis|jakies|kilka|pare|jeszcze|more|wiecej|kolejn\w+|now[ey]\w*"
    r"|krotk\w+|szybk\w+|short|quick|another|new)\s+){0,3}"
)
# A test that is only named may be a clinical one: "test Coombsa", "pytania do pacjenta".
_ON = (
    rf"(?=\s*$|\s*[.!,]|\s+(?:ze?|o|on|about|from|{ASIDES}"
    r"|na (?:temat|jutro|egzamin|kolokwium|kolosa))\b)"
)
_ASK_ME = (
    r"\b(?:(?:prze|od)pyt(?:aj|asz|ac)|(?:mnie|mie) (?:prze|od)pyt\w+"
    r"|(?:sprawdz|przetestuj) (?:mnie|moja wiedze|czy (?:to )?umiem)|(?:quiz|test|ask) me)\b"
)


def _asking_for(noun: str, *others: str) -> re.Pattern[str]:
    wanted = rf"(?:(?P<make>{_MAKE})|{_GIVE}){_COUNT}(?:{noun})\b"
    wanted += rf"(?(make)|(?(give)(?(count)|{_ON})|{_ON}))"
    return re.compile("|".join([wanted, *others]))


_POLITE = r"(?:^|[.?!,]\s*|\b(?:i|and|prosze|please|mozesz|you)\s+)(?:mi\s+)?"
_PHRASES = {
    "quiz": _asking_for(r"quiz\w*|kartkowk\w+"),
    "flashcards": _asking_for(r"fisz\w+|flash ?cards?|cards"),
    # "Pytanie: …" opens a question of her own, so the singular needs a verb of making.
    "utworz": _asking_for(
        r"pytan(?:ia)?|questions|mcqs?|test(?:y|u|ow)?|sprawdzian"
        r"|(?(make)(?:pytanie|question|(?<!na )(?<!do )(?:kolokwium|kolosa?))|(?!))"
    ),
    "podsumuj": _asking_for(
        r"streszczeni\w+|podsumowani\w+|summary",
        rf"{_POLITE}(?:podsumuj|podsumowac|stresc|streszcz|strescic|summari[sz]e)\b",
        r"^w skrocie\W*$",
    ),
    "tlumacz": re.compile(rf"{_POLITE}(?:przetlumacz(?:yc)?|translate)\b(?P<count>)"),
}
_CLAUSE_END = re.compile(r"[.?!,;\n]|\b(?:and|then|i|oraz|potem)\b(?!\s+make\b)")
# "Napisz, jak wykonać test Allena" and "how do I make a test?" ask for an answer.
_ASKING = re.compile(r"\b(?:how|what|why|when|jak\w*(?<!jakis)(?<!jakies)|czym|kiedy|o co|nie)\b")
_ANSWERING = re.compile(r"\b(?:odpowiedz|answer)\b")
_JOINT = re.compile(r",|\b(?:i|oraz|a|and|plus)\b")
_MAX_QUIZ_QUESTIONS = 10


def commands_in_words(request: str) -> list[Command]:
    """Returns the commands that the words give, or raises a UserError for a count out of range."""
    return [
        Command(tool, typed_arguments(tool, {}, [count] if takes_bare(tool, count) else []))
        for tool, count in tools_in_words(request).items()
    ]


def tools_in_words(request: str) -> dict[Tool, str]:
    """Returns the tools that the words ask for, each with its count or ""."""
    folded = fold(request)
    matches = {
        word: found
        for word, phrase in _PHRASES.items()
        if (found := phrase.search(folded)) and (found["count"] or _is_an_order(found))
    }
    counts = {
        word: found["count"] or ""
        for word, found in matches.items()
        if not any(_only_describes(found, other) for other in matches.values())
    }
    if "utworz" not in counts and (found := re.search(_ASK_ME, folded)) and _is_an_order(found):
        number = re.search(r"\b(\d{1,9})\s+(?:\w+\s+)?(?:pytan|question)", folded)
        count = number[1] if number else ""
        counts["utworz" if int(count or 0) > _MAX_QUIZ_QUESTIONS else "quiz"] = count
    return {tool: count for word, count in counts.items() if (tool := by_command(word))}


def _only_describes(later: re.Match[str], first: re.Match[str]) -> bool:
    """Tells whether a noun describes an earlier one, as "pytań" does in "zrób fiszki z pytań"."""
    shares_verb = later.start() == first.start() and later.end() > first.end()
    return shares_verb and not _JOINT.search(later.string, first.end(), later.end())


def _is_an_order(found: re.Match[str]) -> bool:
    clause = _CLAUSE_END.split(found.string[: found.end()])[-1]
    return not (_ASKING.search(clause) or _ANSWERING.search(clause))
