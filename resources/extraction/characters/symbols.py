"""What the codes of symbol fonts draw. In Symbol, the code of "m" draws µ."""

import re

# Stands for a sign that could not be read.
UNKNOWN_SIGN = "\ufffd"
# People who cannot find ≥ underline > instead.
UNDERLINED_SIGNS = {">": "≥", "<": "≤", "+": "±"}

# Each string holds the signs from its code onwards. Arrows of every shape become plain ones, and
# ornaments become bullets, so that any font can show them and a student can search for them.
_FOUR, _EIGHT = "←→↑↓", "←→↑↓↖↗↙↘"
_RANGES = {
    "symbol": {
        0x20: " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
        0x60: "‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}~",
        0xA0: "€ϒ′≤/∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√·¬∧∨⇔⇐⇑⇒⇓",
        0xE0: "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪",
        0xF1: "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
    },
    "wingdings": {
        0x20: " ✎✂✂👓🔔📖🕯☎✆✉✉📪📫📬📭📁📂📄📄📄🗄⌛⌨🖱🖲💻🖴💾💾✇✍",
        0x40: "✍✌👌👍👎☜☞☝☟✋☺😐☹💣☠⚐⚑✈☼💧❄†✞†✠✡☪☯ॐ☸♈♉♊♋♌♍♎♏♐♑♒♓&&●○■□□❑❑◆◆◆❖◆☒⌂⌘❀✿“”",
        0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿" + "•" * 10 + "▪○○○◉◎○▪□✦✦★✶✴✹✵",
        0xB5: "✪☆🕐🕑🕒🕓🕔🕕🕖🕗🕘🕙🕚🕛↲↳↰↱⬑⬏⬐⬎" + "•" * 10 + "⌫⌦◄➢▲▼",
        0xDB: _FOUR + _EIGHT * 2 + _FOUR + "↔↕↖↗↙↘▫▫✗✓☒☑",
    },
    "wingdings2": {
        0x20: " ✎✎✎✎✂✂☎☎",
        0x3C: "👍👎" + "☜☞" * 5 + "☝☟" * 3 + "✋✗✓☒☑☒☒⊗⊗⊘⊘",
        0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
        0x85: "††",
        0x95: "•••●○○○○◉◉▪▪■■□□□□▣▣▣▣◆◆◆◇◈◈◈◈◆◆◆◆◇◇",
        0xC6: "+" * 7 + "✗" * 7 + "✱" * 17 + "★" * 17,
    },
    "wingdings3": {
        0x20: " " + _EIGHT + _FOUR + "↖↘↑↓↔↕" + _FOUR + "↯↲↳↰↱⬑⬏⬐⬎↵↳↵↳⇄⇅↹⇅⇇⇉⇈⇊",
        0x50: "↻↺",
        0x5A: "←→" * 6 + _EIGHT + "↔↕▲▼△▽◄►◁▷◣◢◤◥◄►▲",
        0x80: "▼▲▼◄►◄➤▲▼" + _FOUR * 7 + "←→" * 3 + "←▫▫▫▫→←→←→",
        0xB5: _FOUR * 5 + "↲↳↰↱⬑⬏⬐⬎" + _EIGHT * 3 + "◄►▲▼" * 2,
    },
    "webdings": {
        0x20: " ",
        0x33: "◄►▲▼",
        0x3C: "■●",
        0x59: "♥",
        0x61: "✓",
        0x63: "□",
        0x67: "■",
        0x69: "ℹ",
        0x6E: "●",
        0x72: "✗?",
        0x78: "⊘⊖",
    },
}
_SIGNS = {
    font: {start + at: sign for start, signs in ranges.items() for at, sign in enumerate(signs)}
    for font, ranges in _RANGES.items()
}
_FONT_NAME = re.compile(
    r"(?:[a-z]{6}\+)?(?:standard)?(symbol|webdings|wingdings[23]?)"
    r"(?:s?(?:ps|l)|mt|std|regular|medium|bold|italic|identityh|\d{0,2}$)*"
)


def symbol_font(name: str) -> str | None:
    """Returns the symbol font that a name such as "ABCDEF+SymbolMT" means, or None.

    "Segoe UI Symbol" and "OpenSymbol" hold ordinary Unicode, so they are not among them.
    """
    found = _FONT_NAME.fullmatch(re.sub(r"[\s,'\"_-]", "", name.lower()))
    return found[1] if found else None


def drawn_sign(font: str, code: int) -> str:
    """Returns what a `symbol_font` draws for a code, which may have U+F000 added to it."""
    return _SIGNS[font].get(code - 0xF000 if code >= 0xF000 else code, UNKNOWN_SIGN)


def as_drawn(text: str, font_name: str, *, only_private: bool = False) -> str:
    """Returns the text as a font of that name draws it. Any other font leaves it unchanged.

    Office keeps a symbol's code either as it is or in the private use area, from U+F000.
    """
    font = symbol_font(font_name)
    if font is None:
        return text
    return "".join(_drawn(character, font, only_private) for character in text)


def _drawn(character: str, font: str, only_private: bool) -> str:
    if "\uf020" <= character <= "\uf0ff":
        return drawn_sign(font, ord(character))
    # Whoever leaves µ or × in Symbol means these, and not the ∝ and · that share their codes.
    if only_private or character.isspace() or (font == "symbol" and character in "µ×"):
        return character
    code = character.encode("cp1252", "ignore")
    return drawn_sign(font, code[0]) if code and code[0] > 0x20 else character
