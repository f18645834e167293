"""Cuts passages into whole statements, and tells which make sense on their own."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from resources.language import detect_language
from resources.passages import Passage
from resources.sentences import sentence_spans

GAP = "_____"

_BULLET = re.compile(r"(?:[-*+•–]|\d{1,3}[.)]|[a-z]\))\s+")
_NOT_A_STATEMENT = re.compile(r"[#|>`]|(?:Figure|Fig|Table|Ilustracja|Ryc\w*|Rys\w*|Tabela)\b")
_EMPHASIS = re.compile(r"\*{2,3}|__|`|(?<!\w)\*(?=\w)|(?<=\w)\*(?!\w)")
GLOSS = re.compile(r" ?\((?:ang|łac|gr|niem|fr|lat)\. [^()]*(?:\([^()]*\)[^()]*)?\)")
_ASIDE = re.compile(
    r" ?\((?:[^()]*(?:, | et al\.,? )(?:1[89]|20)\d\d[a-z]?|(?:1[89]|20)\d\d(?:–\d{4})?"
    r"|(?:see|zob|patrz|por|ryc|rys|fig|figure|the figure|tab|plural|singular)\b[^()]*)\)"
    r"| ?\[\d{1,3}\]",
    re.I,
)
_CONNECTIVE = re.compile(
    r"(?:Z kolei|Natomiast|Zatem|Jednak(?:że)?|Ponadto|Tak więc|Innymi słowy|Ogólnie rzecz biorąc"
    r"|Przypomnijmy, że|Pamiętaj, że|However|In contrast|Thus|Therefore|In addition|Finally"
    r"|Similarly|Likewise|Conversely|Recall that|Note that|Remember that|In general),? (?=\w)"
)
_PARTICLE = re.compile(r" (?:zaś|natomiast|z kolei|bowiem|zatem)(?= )|, however,")
_LEANS = {
    "pl": re.compile(
        r"""^(?:jest|są|ma|mają|może|mogą|był\w*|to|a|ale|i|więc|dlatego|oba|obie|obu|inn\w+|jego
            |jej|ich|niektór\w+|np|na\ przykład|wtedy|wówczas|następnie|potem|drug\w+|sam[aoe]?
            |podobn\w+|pozostał\w+|kolejn\w+|stąd|tak|czyli|chodzi|jedn\w+|jeden|zamiast|poza)\b
        | \b(?:on|ona|ono|one|oni|ten|ta|te|tę|tej|tych|tymi|tą|ów|owe|tu|tutaj|tam|powyższ\w+
            |poniższ\w+|następując\w+|wspomnian\w+|omawian\w+|rozdzia\w+|podrozdzia\w+|ilustracj\w+
            |rysun\w+|rycin\w+|ryc|tabel\w+|zob|ci|cię|ciebie|twoj\w+|twój|\w{3,}[ai]sz|\w+esz
            |\w+(?:ajmy|yjmy|źmy|ażmy|liśmy))\b
        | \b(?:tego|tym|temu)\b(?!,|\ sam)
        | \btak(?:i|a|ie|iego|iej|im|ich|ą|imi)\b(?!\ (?:jak|sam)|(?:\ \w+){1,2},?\ jak)
        | ^[^,]{0,30}\b(?:je|go|ją|jej|jego|ich|nich|nim|niej|nimi|niego)\b""",
        re.I | re.X,
    ),
    "en": re.compile(
        r"""^(?:it|its|they|their|that|those|both|each|such|other|another|but|and|or|so|then|there
            |some|one|he|she|his|her|for\ example|also|most|many|eventually|again|instead|if)\b
        | \b(?:this|these|here|you|your|we|our|figure|table|chapter|section|former|latter|earlier
            |shortly|previously|discussed|described\ above|following|website|video)\b(?!\ (?:birth))
        | \bsuch\b(?!\ as) | ^[^,]{0,25}\b(?:it|they|them|their)\b""",
        re.I | re.X,
    ),
}


@dataclass(frozen=True)
class Statement:
    passage: Passage
    # The passage's own characters.
    quote: str
    # Without list marks, emphasis, references, glosses and a word that ties it to the last one.
    text: str
    language: str
    # A list item or a jotted line, which needs no verb and no full stop.
    is_point: bool


def statements_of(passages: Iterable[Passage]) -> Iterator[Statement]:
    for passage in passages:
        language = language_of(passage)
        spans = sentence_spans(passage.text)
        for start, end in spans:
            quote = passage.text[start:end]
            bullet = _BULLET.match(quote)
            quote = quote[bullet.end() :] if bullet else quote
            text = tidied(quote)
            if len(text) < 2 or _NOT_A_STATEMENT.match(text) or text.endswith(("?", ":", "!")):
                continue
            is_line = (
                passage.text[start - 1 : start] in "\n" and passage.text[end : end + 1] in "\n"
            )
            is_point = bool(bullet) or (
                is_line and bool(re.match(r"[^,.]{2,50}(?: [-–—=→]|:) ", text))
            )
            # A page break leaves half a sentence on each side.
            opens = not text[0].islower() or text[1].isupper()
            is_cut = passage.page is not None and not bullet and end == spans[-1][1]
            is_whole = opens and text.endswith(".")
            if (is_whole or (is_point and not is_cut)) and text.count("(") == text.count(")"):
                yield Statement(passage, quote, text, language, is_point)


def language_of(passage: Passage) -> str:
    return "en" if (passage.language or detect_language(passage.text)) == "en" else "pl"


def tidied(text: str) -> str:
    text = _ASIDE.sub("", GLOSS.sub("", _EMPHASIS.sub("", " ".join(text.split()))))
    text = _PARTICLE.sub("", text)
    opening = _CONNECTIVE.match(text)
    return capitalised(text[opening.end() :]) if opening else text


def stands_alone(text: str, language: str) -> bool:
    """False if it points at a neighbour, a picture or the reader."""
    return not _LEANS[language].search(text)


def capitalised(text: str) -> str:
    """Leaves "pH" and "β-bloker" as they are."""
    return text if text[1:2].isupper() or "α" <= text[:1] <= "ω" else text[:1].upper() + text[1:]
