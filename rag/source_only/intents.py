"""With no model to decide, plain words such as "create 10 questions" still name a tool."""

import re

from rag.prompt.commands import Command
from resources.text.requests import MAKE_VERBS
from tools.core.arguments import takes_bare, typed_arguments
from tools.registry import by_command
from wolfmed.text import fold

_MAKE = rf"\b(?:{MAKE_VERBS})\b"
_FEW_WORDS = r"(?:\s+[^\s\d]+){0,3}?\s+(?:(\d{1,9})\s+(?:\w+\s+){0,2}?)?"
_PHRASES = {
    "quiz": re.compile(rf"{_MAKE}{_FEW_WORDS}quiz"),
    "flashcards": re.compile(rf"{_MAKE}{_FEW_WORDS}(?:fisz|flashcard|cards\b)"),
    "utworz": re.compile(rf"{_MAKE}{_FEW_WORDS}(?:pyta[nń]|questions?\b|test\b)"),
    "podsumuj": re.compile(r"^(?:podsumuj|stresc|summari[sz]e)\b()"),
    "tlumacz": re.compile(r"^(?:przetlumacz|translate)\b()"),
}
_CLAUSE_END = re.compile(r"[.?!,;\n]|\b(?:and|then|i|oraz|potem)\b(?!\s+make\b)")
# "Napisz, jak wykonać test Allena" and "how do I make a test?" ask for an answer.
_ASKING = re.compile(r"\b(?:how|what|why|jak|czym|odpowiedz|answer)\b")


def commands_in_words(request: str) -> list[Command]:
    commands = []
    for word, phrase in _PHRASES.items():
        if (found := phrase.search(fold(request))) and (tool := by_command(word)):
            clause = _CLAUSE_END.split(found.string[: found.end()])[-1]
            if not found[1] and _ASKING.search(clause):
                continue
            count = [found[1]] if found[1] and takes_bare(tool, found[1]) else []
            commands.append(Command(tool, typed_arguments(tool, {}, count)))
    return commands
