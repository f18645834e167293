"""The turns of phrase with which Polish and English define, name and describe a term."""

import re

_NAME = r"(?P<name>[^,;:()]{3,60}?)"
_ALIAS = (
    r"(?: \((?P<bracket>[^()]{1,70})\))?"
    r"(?:, (?:czyli|inaczej|(?:nazyw|zw)an[aey](?: też| również| także| inaczej)?|or"
    r"|(?:also )?(?:called|known as)) (?P<comma>[^,]{2,50}),)?"
)
# "Położona w szyi tarczyca wydziela…"
_ASIDE = r"(?:\w+[ao]n[yae] (?:w|we|na|pod|nad|za) \w+ )?"
# "Hipokamp, parzysty narząd, jest…"
_INSERTED = r"(?:, \w+[yae] \w+,(?= jest | są ))?"
_IS = {
    "pl": r"to(?: jest| są| inaczej)?|oznacza(?:ją)?|polega(?:ją)? na|definiuje się jako"
    r"|odnos(?:i|zą) się do"
    r"|(?:jest|są)(?= (?:\w+ ){0,2}\w+(?:em|ą|ami)\b)",
    "en": r"(?:is|are) defined as|refers? to|is(?= (?:an?|the) )"
    r"|are(?= the | (?!not |\w+ed (?:by|in|to|with) |\w+ly |often )(?:[\w-]+,? ){0,4}\w+s\b)",
}
_DOES_PL = """
    wydziela uwalnia wytwarza produkuje odpowiada reguluje kontroluje łączy oddziela otacza pokrywa
    przyjmuje tłoczy zaopatruje przewodzi przekazuje przenosi zawiera składa dzieli leży znajduje
    uczestniczy pełni odgrywa umożliwia zapewnia powoduje hamuje pobudza zwiększa zmniejsza obniża
    przyspiesza zwalnia działa służy stanowi tworzy powstaje przetwarza bada zajmuje opisuje mierzy
    wykorzystuje chroni blokuje naśladuje zaczyna odchodzi biegnie obejmuje głosi kieruje
    zakłada skupia odzwierciedla dostarcza steruje rejestruje odbiera wiąże przygotowuje
    pozwala
"""
_DOES_EN = """
    secrete release produce regulate control connect separate surround cover line receive pump
    supply drain conduct transmit transport carry contain consist divide lie prevent cause inhibit
    stimulate increase decrease reduce act serve measure represent show protect block arise run
    follow indicate state deliver bind distribute start proceed
"""


def _polish_forms(verb: str) -> str:
    plural = {"a": f"{verb}ją", "e": f"{verb.removesuffix('e').removesuffix('i')}ą"}
    return f"{verb}|{plural.get(verb[-1], verb[:-1] + 'i?ą')}"


_DOES = {
    "pl": "|".join(map(_polish_forms, _DOES_PL.split()))
    + r"|bi(?:erze|orą) udział|(?:jest|są) (?:odpowiedzialn|położon|zbudowan|zlokalizowan"
    r"|związan|zaangażowan|złożon)\w+"
    r"|(?:jest|są) (?:niezbędn|kluczow)[yae] (?:w|do|dla)",
    "en": "|".join(re.sub("y$", "(?:y|ie)", verb) + "s?" for verb in _DOES_EN.split())
    + r"|(?:is|are) (?:located|made|composed|found|caused|characteri[sz]ed|responsible)"
    r"|ha(?:s|ve) the (?:high|low|fast|slow|thick|thinn|larg|small)est",
}


def _opening(links: str) -> re.Pattern[str]:
    return re.compile(
        rf"{_ASIDE}{_NAME}{_ALIAS}{_INSERTED}(?: [–—-])? (?P<link>{links}) (?P<rest>.+)"
    )


# "The glomerular (GF) barrier".
INNER_ABBREVIATION = re.compile(r"(?:(?<=a[lr])|(?<=ic|ry)) \([A-Z]{2,4}\)(?= (?!is |are )[a-z])")
# A letter names "the small P wave" by itself, whereas "the small intestine" needs its size.
SIZE_OF_A_LETTER = re.compile(r"^(?:small|large|tall|short|long) (?=[A-Z]+ )")
ENTRY = re.compile(rf"{_NAME}{_ALIAS}(?P<link> [-–—=→] |: | -> )(?P<rest>.+)")
IS = {language: _opening(links) for language, links in _IS.items()}
DOES = {language: _opening(links) for language, links in _DOES.items()}
IS_CALLED_FIRST = _opening("nazywamy|nazywa się")
CALLED = {
    "pl": re.compile(
        r"\b(?:nazywamy|nazywa się|(?:nazywan|zwan)(?:[aeyą]|ego|ej|ych|ymi?)(?: jest| są)?) "
        rf"{_NAME}(?: \((?P<bracket>[^()]*)\))?(?: lub (?P<comma>[^,.;()]+))?(?=[,.;:)]| [–—] )"
    ),
    "en": re.compile(
        r"(?<!also )(?<!also be )(?<!commonly )"
        r"\b(?:called|known (?:\w+ly )?as|referred to as|termed) "
        rf"{_NAME}(?: \((?P<bracket>[^()]*)\))?(?:,? or (?P<comma>[^,.;()]+))?"
        r"(?=[.;:—]|, (?!rather|\w+, )| that | which )"
    ),
}
# Where one sentence sets a second statement beside the first.
CLAUSE_BREAK = {
    "pl": re.compile(
        rf"; |, podczas gdy |, a (?=(?:\w{{4,}} ){{1,3}}(?:to|{_DOES['pl']}) )"
        r"|, a (?=\w+ \(\w+\) to )|, (?=(?!któr|jeśli|choć|więc|gdyż|czyli)\w{5,} to )"
    ),
    "en": re.compile(
        r"; |, (?:and|whereas|while) (?=(?!is |are )(?:[\w-]+ ){1,5}(?:is|are) (?:an?|the|called) )"
        r"|, whereas "
    ),
}
ALSO_CALLED = re.compile(r"\b(?:or|also|called|known as|czyli|inaczej|zwan\w+|nazywan\w+|lub)\b")
CONTRAST = re.compile(
    r"\b(?:compared (?:to|with)|unlike|whereas|w przeciwieństwie|w odróżnieniu).*"
)
# Stands between the names of a whole and its part.
PART_OF = re.compile(
    r"skład\w* się|składow|wyróżnia|typ[yó]|dzieli się|podzielić|częś[cć]"
    r"|należ[yą] do|zalicza|obejmuj|zawiera"
    r"|rodzaj|odmian|złożon|consists? of|part of|divided|includ"
    r"|composed of|made of|type of|form of",
    re.I,
)
