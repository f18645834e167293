"""Mends the characters of extracted text. Digits, units and signs are never changed."""

import re
import unicodedata

# Where a hyphen ended a line, as PDFium marks it.
LINE_END_HYPHEN = "\ufffe"
BULLETS = "•◦▪▫■□●○‣⁃∙·➢➤►▶✓✔❖◆◇"

_SUPERSCRIPTS = str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_SUBSCRIPTS = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")

# Office stores the Symbol font's characters in the private use area, at U+F000 plus their code.
_SYMBOL_FONT = {
    chr(0xF000 + code): character
    for codes, characters in [
        (b"0123456789.,()/", "0123456789.,()/"),
        (b"abcdefghiklmnpqrstwxyz", "αβχδεφγηικλµνπθρστωξψζ"),
        (b"DSW +-<=>%", "ΔΣΩ +−<=>%"),
        (b"\xa3\xab\xac\xad\xae\xaf\xb0\xb1\xb3\xb4\xb7\xb8\xb9\xbb\xde", "≤↔←↑→↓°±≥×•÷≠≈⇒"),
        (b"\xa7\xd8\xfc\x76\xe0", "••••→"),
    ]
    for code, character in zip(codes, characters, strict=True)
}
_INVISIBLE = "\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff"
_SUSPECT = re.compile(f"[{_INVISIBLE}\uf000-\uf0ffﬀ-ﬆ\U0001d400-\U0001d7ff]")
_INVISIBLE_RUN = re.compile(f"[{_INVISIBLE}]+")
_ODD_SPACE = re.compile("[\t\n\x0b\x0c\r\xa0\u2000-\u200a\u2028\u2029\u202f]")

_WORD_END = re.compile(r"[^\W\d_]+$")
_JOINED_ACROSS = re.compile(r"(?:owo|czno|lno|yjno|wno|rno)$")
_ADJECTIVE = re.compile(r"[^\W\d_]{3,}(?:ow|n|cz|sk|ck)(?:y|a|e|ą|ego|ej|ym|ych|ymi|emu|i)\b")
_SUSPENDED = re.compile(r"(?:i|lub|oraz|albo|and|or|und|oder) ")


def clean(text: str) -> str:
    """Drop what is invisible or cannot be stored, and spell out ligatures. Lines are kept."""
    if _SUSPECT.search(text):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = _SUSPECT.sub(_plain_form, _INVISIBLE_RUN.sub(_separator, text))
    return unicodedata.normalize("NFC", text)


def _separator(found: re.Match[str]) -> str:
    """Nothing, unless that would run two numbers together."""
    before, after = (
        found.string[found.start() - 1 : found.start()],
        found.string[found.end() : found.end() + 1],
    )
    if not (before.isdigit() and after.isdigit()):
        return ""
    return "-" if found[0] in ("\xad", LINE_END_HYPHEN) else " "


def _plain_form(found: re.Match[str]) -> str:
    if "\uf000" <= found[0] <= "\uf0ff":
        return _SYMBOL_FONT.get(found[0], "\ufffd")
    return unicodedata.normalize("NFKC", found[0])


def one_line(text: str) -> str:
    text = clean(_ODD_SPACE.sub(" ", text))
    return (" ".join(text.split()) if "  " in text else text).strip()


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
