"""Keeps a model from saying that it saved something when it did not."""

import re

from resources.text.sentences import sentence_spans

_ARTIFACT = r"(?:test|quiz|question|flashcard|card|deck|summar|translation|pyta[nń]|fisz|tali[aęi]|podsumowa|streszcze|tłumacze)"  # noqa: E501
_MADE = r"(?:saved|created|generated|prepared|made|built)"
_POLISH_MADE = r"(?:zapis|utworz|stworz|wygenerow|przygotow|zrobi)\w*"
_SAYS_SAVED = re.compile(
    rf"""\b(?:I|we)(?:['’]ve|\s+have)?(?:\s+\w+)?\s+{_MADE}\b.*\b{_ARTIFACT}
    | \byour\s+(?:\w+\s+){{0,2}}{_ARTIFACT}.*\b(?:{_MADE}|ready)\b
    | \b{_ARTIFACT}\w*\s+(?:has\s+been|have\s+been|was|were|is|are)\s+(?:saved|ready)\b
    | \bhere\s+(?:is|are)\s+your\b.*\b{_ARTIFACT}
    | \b{_POLISH_MADE}(?:łem|łam|liśmy)\b.*\b{_ARTIFACT}
    | ^(?:zapisano|utworzono|wygenerowano|przygotowano)\b.*\b{_ARTIFACT}
    | \b{_ARTIFACT}.*\b(?:zapisan[yeao]|(?:jest|są)\s+(?:już\s+)?gotow[yea])\b""",
    re.I | re.X,
)
_DENIED_OR_CITED = re.compile(r"\b(?:nie|not|no|nothing|nic)\b|n['’]t\b|\[\[", re.I)
_MAX_SENTENCE_CHARS = 400


def without_false_saves(text: str) -> str:
    for start, end in reversed(sentence_spans(text)):
        sentence = text[start:end][:_MAX_SENTENCE_CHARS]
        is_cited = text[end:].lstrip().startswith("[[")
        if _SAYS_SAVED.search(sentence) and not _DENIED_OR_CITED.search(sentence) and not is_cited:
            text = text[:start] + text[end:].lstrip(" ")
    return text
