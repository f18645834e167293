"""Notices a negation that a quote leaves just outside its ends, or that stands over it."""

import re

from resources.text.lists import ITEM

_NEGATION = re.compile(
    r"""\b(?: nie(?!\s+tylko) | nigdy | bez | brak(?:u|iem)? | ani | żad(?:en|n\w+) | zamiast
      | zakaz\w* | zabrania\w* | zabronion\w+ | unika\w+ | niewskazan\w+ | przeciwwskazan[aey]
      | not(?!\s+only) | no | never | neither | nor | none | cannot | without | avoid\w*
      | instead\s+of | \w+n['’]t )\b""",
    re.I | re.X,
)
_NEGATION_NEXT = re.compile(
    r"['’]t\b|[ \t*_]*\n?[ \t*_]*(?:nie(?!\s+tylko)|nigdy|not(?!\s+only)|never)\b"
)
_CLAUSE_BREAK = re.compile(
    rf"[.!?;,](?!\d)|[()|]|\n\s*\n|\n{ITEM.pattern}|\b(?i:ale|lecz|natomiast|but|whereas)\b"
)
# "It is not true that ..." negates across the comma that Polish puts before "że".
_LINKING_COMMA = re.compile(r",(?=\s+(?:że|aby|by|żeby)\b)")
# "Pojęcia, których nie należy mylić:" describes the items and does not deny them.
_RELATIVE_CLAUSE = re.compile(r"\b(?:któr\w+|which)\b[^,.]*$")
# Nor does an aim ("Jak zdać i nie zwariować") or a reminder ("O czym nie wolno zapomnieć").
_AIM_OR_REMINDER = re.compile(
    r"""\b(?: (?:jak|how)\b[^,.]*\s(?:i|and) | aby | [żz]eby | by )\s+(?:nie|not)\b[^,.]*
      | \b(?:nie|not|never|don['’]t)\s+(?:\w+\s+)?(?:zapom[ni]|przeocz|przegap|pomi[nj]|forget)""",
    re.I | re.X,
)
_PROHIBITION = re.compile(
    r"""\b(?: nie\s+(?:wolno|nale[żz]y|mo[żz]|powin|zalec|\w+ć\b|\w+\s+się\b) | (?:nie|not)\W*$
      | nigdy | zakaz | zabrania | zabronion | unika[ćj] | unika\s+się | niewskazan | niedozwolon
      | (?:do|must|should)\s+not | don['’]t | never | avoid )""",
    re.I | re.X,
)
_REACH_WORDS = 6
_LOOK_BACK_CHARS = 600


def cuts_off_negation(text: str, start: int, end: int) -> bool:
    """Tells whether text[start:end] says the opposite of, or much less than, its own clause."""
    before = text[max(0, start - _LOOK_BACK_CHARS) : start]
    if _NEGATION_NEXT.match(text, end):
        return True
    starts_sentence = text[start].isupper() and before.rstrip(" \t*_").endswith("\n")
    if starts_sentence and not before.rstrip(" \t\r\n*_").endswith(":"):
        # The line above is a heading or another point, unless it ends with the negation itself.
        return bool(_NEGATION.search(" ".join(before.split()[-1:])))
    return _ends_negated(before)


def _ends_negated(text: str) -> bool:
    clause = _CLAUSE_BREAK.split(_LINKING_COMMA.sub("", text))[-1]
    return bool(_NEGATION.search(" ".join(clause.replace("_", " ").split()[-_REACH_WORDS:])))


def denies_its_items(lead_in: str) -> bool:
    """Tells whether a lead-in forbids its items: "Nie podawać" does, "Lek bez recepty" does not."""
    words = _AIM_OR_REMINDER.sub("", _RELATIVE_CLAUSE.sub("", lead_in.strip("#*_: ")))
    opens_with_it = _PROHIBITION.match(words.lstrip("- "))
    return bool(opens_with_it or _PROHIBITION.search(_CLAUSE_BREAK.split(words)[-1]))
