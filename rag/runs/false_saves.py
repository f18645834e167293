"""Keeps a model from saying that it saved something when it did not."""

import re

from resources.text.sentences import sentence_spans

_THING = r"(?:test|quiz|question|flashcard|card|deck|summar|translation|pyta[nń]|fisz|tali[aęi]|podsumowa|streszcze|tłumacze)"  # noqa: E501
_MADE = r"(?:saved|created|generated|prepared|made|built)"
_POLISH_MADE = r"(?:zapis|utworz|stworz|wygenerow|przygotow|zrobi)\w*"
_CLAIM = re.compile(
    rf"""\b(?:I|we)(?:['’]ve|\s+have)?(?:\s+\w+)?\s+{_MADE}\b.*\b{_THING}
    | \byour\s+(?:\w+\s+){{0,2}}{_THING}.*\b(?:{_MADE}|ready)\b
    | \b{_THING}\w*\s+(?:has\s+been|have\s+been|was|were|is|are)\s+(?:saved|ready)\b
    | \bhere\s+(?:is|are)\s+your\b.*\b{_THING}
    | \b{_POLISH_MADE}(?:łem|łam|liśmy)\b.*\b{_THING}
    | ^(?:zapisano|utworzono|wygenerowano|przygotowano)\b.*\b{_THING}
    | \b{_THING}.*\b(?:zapisan[yeao]|(?:jest|są)\s+(?:już\s+)?gotow[yea])\b""",
    re.I | re.X,
)
_DENIED_OR_CITED = re.compile(r"\b(?:nie|not|no|nothing|nic)\b|n['’]t\b|\[\[", re.I)
_MAX_CLAIM_CHARS = 400


def without_claims_of_saving(text: str) -> str:
    for start, end in reversed(sentence_spans(text)):
        sentence = text[start:end][:_MAX_CLAIM_CHARS]
        is_cited = text[end:].lstrip().startswith("[[")
        if _CLAIM.search(sentence) and not _DENIED_OR_CITED.search(sentence) and not is_cited:
            text = text[:start] + text[end:].lstrip(" ")
    return text
