"""Mends the characters of extracted text. Digits, units and signs are never changed."""

import re
import unicodedata

# Where a hyphen ended a line, as PDFium marks it.
LINE_END_HYPHEN = "\ufffe"
BULLETS = "•◦▪▫■□●○‣⁃∙·➢➤►▶✓✔❖◆◇"

_SUPERSCRIPTS = str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_SUBSCRIPTS = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")

_LIGATURES = dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", ["ff", "fi", "fl", "ffi", "ffl", "st", "st"], strict=True))
# Office stores the Symbol font's characters in the private use area, at U+F000 plus their code.
_SYMBOL_FONT = {
    chr(0xF000 + code): character
    for codes, characters in [
        (b"abcdefghiklmnpqrstwxyz", "αβχδεφγηικλµνπθρστωξψζ"),
        (b"DSW +-<=>%", "ΔΣΩ +−<=>%"),
        (b"\xa3\xab\xac\xad\xae\xaf\xb0\xb1\xb3\xb4\xb7\xb8\xb9\xbb\xde", "≤↔←↑→↓°±≥×•÷≠≈⇒"),
        (b"\xa7\xd8\xfc\x76\xe0", "••••→"),
    ]
    for code, character in zip(codes, characters, strict=True)
}
_REPLACEMENTS = _LIGATURES | _SYMBOL_FONT
_UNWANTED = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff\uf000-\uf0ffﬀ-ﬆ]"
)
_ODD_SPACE = re.compile("[\t\n\x0b\x0c\r\xa0\u2000-\u200a\u2028\u2029\u202f]")

_ACCENTS = {"˙": "\u0307", "˛": "\u0328", "´": "\u0301", "¨": "\u0308", "ˇ": "\u030c"}
_ANY_ACCENT = re.compile("[˙˛´¨ˇ]")
_ACCENT_BEFORE = re.compile("(˙ ?[zZ]|˛ ?[aeAE]|´[cnoszeCNOSZE]|¨[aouAOU]|ˇ[cersznCERSZN])")
_ACCENT_AFTER = re.compile("([aeAE]) ?˛|([zZ])˙|([cnoszCNOSZ])´")
# No Polish word starts with ą or ę, so a space before one was left by its accent.
_SPACE_BEFORE_OGONEK = re.compile(r"(?<=[^\W\d_]) (?=˛[aeAE])")

_WORD_END = re.compile(r"[^\W\d_]+$")
_JOINED_ACROSS = re.compile(r"(?:owo|czno|lno|yjno|wno|rno)$")
_ADJECTIVE = re.compile(r"[^\W\d_]{3,}(?:ow|n|cz|sk|ck)(?:y|a|e|ą|ego|ej|ym|ych|ymi|emu|i)\b")
_SUSPENDED = re.compile(r"(?:i|lub|oraz|albo|and|or|und|oder) ")


def clean(text: str) -> str:
    """Drop what is invisible or cannot be stored, and spell out ligatures. Lines are kept."""
    text = _UNWANTED.sub(lambda found: _REPLACEMENTS.get(found[0], ""), text)
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    text = clean(_ODD_SPACE.sub(" ", text))
    return (" ".join(text.split()) if "  " in text else text).strip()


def attach_accents(text: str) -> str:
    """Put accents that were drawn as separate glyphs back on their letters."""
    if not _ANY_ACCENT.search(text):
        return text
    text = _SPACE_BEFORE_OGONEK.sub("", text)
    text = _ACCENT_BEFORE.sub(lambda found: found[0][-1] + _ACCENTS[found[0][0]], text)
    text = _ACCENT_AFTER.sub(lambda found: found[0][0] + _ACCENTS[found[0][-1]], text)
    return unicodedata.normalize("NFC", text)


def raised(text: str) -> str:
    """Superscript text in plain characters. People raise a letter o for a degree sign."""
    if text.strip() == "o":
        return text.replace("o", "°")
    return _shifted(text, _SUPERSCRIPTS, "^")


def lowered(text: str) -> str:
    return _shifted(text, _SUBSCRIPTS, "_")


def _shifted(text: str, table: dict[int, int], sign: str) -> str:
    core = text.strip()
    if all(ord(character) in table or character in ", " for character in core):
        return text.translate(table)
    if core[0].isalpha() or not any(character.isdigit() for character in core):
        return text
    # Unicode cannot shift all of it, and left flat it would run into the number before it.
    return text.replace(core, f"{sign}({core})" if sign == "^" else core.translate(table))


def join_lines(lines: list[str]) -> str:
    """One paragraph from its printed lines, with words broken by a hyphen made whole."""
    parts = lines[:1]
    for line in lines[1:]:
        previous = parts[-1]
        if previous.endswith(("-", "‐", "\xad", LINE_END_HYPHEN)):
            parts[-1] = previous[:-1] + _after_hyphen(previous[:-1], line)
        elif not (previous.endswith(("–", "/")) and previous[-2:-1].strip()):
            parts.append(" ")
        parts.append(line)
    return "".join(parts).replace(LINE_END_HYPHEN, "-")


def _after_hyphen(before: str, after: str) -> str:
    """What stands in place of a line-end hyphen."""
    if not before[-1:].strip() or _SUSPENDED.match(after):
        return "- "
    if after.startswith("-"):  # Polish typesetting repeats a real hyphen on the next line.
        return ""
    word = _WORD_END.search(before[-40:])
    if not word or len(word[0]) < 2 or not after[:1].isalpha():
        return "-"
    if word[0].isupper() != after[0].isupper():
        return "-"
    # Compounds such as "sercowo-naczyniowy" keep their hyphen.
    return "-" if _JOINED_ACROSS.search(word[0]) and _ADJECTIVE.match(after) else ""
