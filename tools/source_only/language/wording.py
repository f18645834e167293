"""Tidies a sentence, and tells whether it makes sense away from its neighbours."""

import re

GAP = "_____"
GLOSS = re.compile(r" ?\((?:ang|łac|gr|niem|fr|lat)\. [^()]*(?:\([^()]*\)[^()]*)?\)")

_EMPHASIS = re.compile(r"\*{2,3}|_{2,}|`|(?<!\w)\*(?=\w)|(?<=\w)\*(?!\w)")
_ASIDE = re.compile(
    r" ?\((?:[^()]*(?:, | et al\.,? )(?:1[89]|20)\d\d[a-z]?|(?:1[89]|20)\d\d(?:–\d{4})?"
    r"|[^()]*, b\.d\."
    r"|(?:see|zob|patrz|por|ryc|rys|fig|(?:the )?figure\w?|tab|plural|singular)\b[^()]*)\)"
    r"| ?\[\d{1,3}\]|^\(\w\) "
    r"|,? (?:as (?:seen|shown) in|(?:co )?(?:pokazan|przedstawion)\w+ na) [^,.;]*(?=\.$)",
    re.I,
)
_CONNECTIVE = re.compile(
    r"(?:Z kolei|Natomiast|Zatem|Jednak(?:że)?|Ponadto|Tak więc|Innymi słowy|Ogólnie rzecz biorąc"
    r"|Przypomnijmy, że|Pamiętaj, że|Zgodnie z nazwą|However|In contrast|Thus|Therefore|In addition"
    r"(?=,)|Finally|Similarly|Likewise|Conversely|(?:Recall|Note|Remember) that|In general"
    r"|That is(?=,)|Additionally|Consequently),? (?=\w)"
)
_PARTICLE = re.compile(r"(?<! [ai]) (?:zaś|natomiast|z kolei|bowiem|zatem|właśnie)(?= )|, however,")
_LEANS = {
    "pl": re.compile(
        r"""^(?:jest|są|ma|mają|może|mogą|był\w*|to|a|ale|i|więc|dlatego|oba|obie|obu|inn\w+|tym
            |niektór\w+|np|na\ przykład|wtedy|wówczas|następnie|potem|drug\w+|sam[aoe]?|nie\ tylko
            |[xvi]+\ wieku
            |podobn\w+|pozostał\w+|kolejn\w+|stąd|tak|czyli|chodzi|jedn\w+|jeden|zamiast|poza
            |\w+uj[eą]
            |zaczyna|staje|wynosi|trwa|działa|służy|powoduje|obejmuje|składa
            |zawiera|pozwala|tworz[yą]|należ[yą]|dzieli|leży)\b
        | \b(?:on|ona|ono|one|oni|ten|ta|te|tę|tej|tych|tymi|tą|ów|owe|tu|tutaj|tam|powyższ\w+
            |poniższ\w+|następując\w+|wspomnian\w+|om[aó]wi[ao]n\w+
            |podobne|się\ (?:je|go|ją)|(?:pod)?rozdzia\w+|ilustracj\w+
            |rysun\w+|rycin\w+|ryc|tabel\w+|zob|jw|ci|cię|ciebie|twoj\w+|twój|\w{3,}[aiey]sz
            |\w+(?:ajmy|yjmy|ujmy|źmy|ażmy|liśmy))\b
        | \b(?:tego|(?<!w\ )tym|temu)\b(?!,|\ sam) | \bw\ tym\ (?:_+\ )?\w+(?:ie|u)\b
        | \btak(?:i|a|ie|iego|iej|im|ich|ą|imi)\b(?!\ sam|(?:\ \w+){0,2},?\ (?:jak|któr))
        | ^(?:\S+\ ){0,3}(?:je|go|ją|jej|jego|ich|nich|nim|niej|nimi|niego|też|także|również)\b""",
        re.I | re.X,
    ),
    "en": re.compile(
        r"""^(?:its|their|that|those|both|each|such|other|another|but|and|or|so|then|some|one|he
            |she|his|her|for\ example|also|eventually|again|instead|initially|originally)\b
        | \b(?:this|these|here|you|your|we|our|figure\w?|table|chapter|section|former|latter
            |earlier|shortly|previously|discussed|described\ above|the\ following|website|video
            |a\ similar|the\ entire\ (?:event|process)
            |the\ (?:condition|process|procedure|disease)(?!\ (?:in|of|by|that)))\b
        | \bsuch\b(?!\ as) | ^(?:[^,_]*,\ )?(?:it|they)\b | ^(?:\S+\ ){0,3}(?:them|their|also)\b""",
        re.I | re.X,
    ),
}
# A heading that ran into its paragraph: "Cardiac Tamponade If excess fluid…".
_RUN_IN = re.compile(
    r"[a-z] (?:The|If|When|In|An|One|For|As|At|By|With|Each|It|A(?= [a-z]+ [a-z]))\b"
    r"|\b(\w{4,}) \1s?\b"
)


def without_emphasis(text: str) -> str:
    return _EMPHASIS.sub("", " ".join(text.split()))


def tidied(text: str) -> str:
    """Without emphasis, references, glosses and a word that ties it to the last sentence."""
    text = _PARTICLE.sub("", _ASIDE.sub("", GLOSS.sub("", without_emphasis(text))))
    opening = _CONNECTIVE.match(text)
    return capitalised(text[opening.end() :]) if opening else text


def stands_alone(text: str, language: str) -> bool:
    """False if it points at a neighbour, a picture or the reader."""
    return not _LEANS[language].search(text) and not (language == "en" and _RUN_IN.search(text))


def capitalised(text: str) -> str:
    """Leaves "pH" and "β-bloker" as they are."""
    return text if text[1:2].isupper() or "α" <= text[:1] <= "ω" else text[:1].upper() + text[1:]
