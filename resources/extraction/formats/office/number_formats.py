"""Shows a stored number as a spreadsheet does with Polish settings: 0.009 may be "0,9%"."""

import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal, InvalidOperation
from fractions import Fraction

from resources.extraction.characters.scripts import fraction, raised

_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|y+|m+|d+|h+|s+(?:\.0+)?'
    r"|(?:[#0]+ +)?[?#0]+/(?:[1-9]\d*|[?#0]+)|[#0?.][#0?,.]*(?:e[+-]0+)?|.",
    re.IGNORECASE | re.DOTALL,
)
_SECTION = re.compile(r'(?:^|;)((?:"[^"]*"|\\.|[^;])*)')
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?[\d.]+)\]")
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_TESTS |= {"=": operator.eq, "<>": operator.ne}
_DATE_PART = re.compile(r"\[?([ymdhs])\1*\]?(?:\.0+)?", re.IGNORECASE)
_MONTHS = (
    "styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień październik listopad "
    "grudzień"
)
_DAYS = "poniedziałek wtorek środa czwartek piątek sobota niedziela"
# Spreadsheets keep fifteen digits, and the rest of what they store is noise.
_STORED = Context(prec=15, Emax=308, Emin=-308)
_EXACT = Context(prec=700, rounding=ROUND_HALF_UP)
_MAX_DECIMALS = 30


def displayed(stored: str, code: str, *, from_1904: bool = False) -> str:
    """Returns the number under a format code such as '0.0 "mg"'. Other text is left alone."""
    try:
        value = _STORED.create_decimal(stored)
        section, shows_minus = _section(value, code or "General")
    except (InvalidOperation, ArithmeticError):
        return stored
    tokens = _TOKEN.findall(section)
    if any(map(_DATE_PART.fullmatch, tokens)):
        try:
            return _date(float(value), tokens, from_1904)
        except (OverflowError, ValueError):
            return _general(value)
    size = abs(value) * 100 ** tokens.count("%")
    slots = [token for token in tokens if token[0] in "#0?" or token[:2] in (".0", ".#")]
    # Digits with text between them, as in a postal code, are filled from the right.
    digits = f"{size:.0f}".zfill("".join(slots).count("0"))
    parts: list[str] = []
    for token in reversed(tokens):
        if token in slots and len(slots) > 1:
            slots_left = sum(each in slots for each in tokens[: len(tokens) - len(parts) - 1])
            cut = -len(token) if slots_left else 0
            digits, text = digits[:cut], digits[cut:]
        elif token in slots:
            text = _fraction(size, token) if "/" in token else _number(size, token)
        else:
            text = _general(size) if token.lower() in ("general", "@") else _literal(token)
        parts.append(text)
    return ("-" if shows_minus else "") + "".join(reversed(parts)).strip()


def _section(value: Decimal, code: str) -> tuple[str, bool]:
    """Returns the part of the code that applies, and whether a minus goes before it."""
    sections = _SECTION.findall(code)[:3]
    if len(sections) > 1 and "@" in sections[-1]:
        sections.pop()
    if _CONDITION.search(code):
        for section in sections:
            condition = _CONDITION.search(section)
            if not condition or _TESTS[condition[1]](value, Decimal(condition[2])):
                return section, value < 0 and "-" not in _CONDITION.sub("", section)
        return "General", value < 0
    if value < 0 and len(sections) > 1:
        # Where only a colour tells that it is negative, the text needs its sign.
        return sections[1], bool(sections[1]) and not re.search(r"[-−(↓]", sections[1])
    return sections[2 if not value and len(sections) > 2 else 0], value < 0


def _general(value: Decimal) -> str:
    return f"{Context(prec=11).normalize(value):f}".replace(".", ",")


def _number(size: Decimal, pattern: str) -> str:
    pattern, is_scientific, _ = pattern.lower().partition("e")
    if is_scientific:
        power = size.adjusted() if size else 0
        return f"{_number(size.scaleb(-power), pattern)} × 10{raised(str(power))}"
    size /= 1000 ** (len(pattern) - len(pattern.rstrip(",")))
    whole_pattern, _, decimal_pattern = pattern.rstrip(",").partition(".")
    places = Decimal(1).scaleb(-min(len(decimal_pattern), _MAX_DECIMALS))
    rounded = _EXACT.quantize(size, places)
    whole, _, decimals = format(rounded, ",f" if "," in whole_pattern else "f").partition(".")
    decimals = decimals.rstrip("0").ljust(decimal_pattern.count("0"), "0")
    whole = whole.replace(",", " ").zfill(whole_pattern.count("0"))
    return f"{whole},{decimals}" if decimals else whole


def _fraction(size: Decimal, pattern: str) -> str:
    below = pattern.rpartition("/")[2]
    if below[0] in "?#0":
        nearest = Fraction(size).limit_denominator(10 ** len(below) - 1)
    else:
        nearest = Fraction(round(size * int(below)), int(below))
    whole = int(nearest) if " " in pattern or nearest.denominator == 1 else 0
    if not (rest := nearest - whole):
        return str(whole)
    before = str(whole or "")
    return before + fraction(str(rest.numerator), str(rest.denominator), before=before)


def _date(days: float, tokens: list[str], from_1904: bool) -> str:
    # Spreadsheets count a 29 February in 1900.
    epoch = datetime.fromisoformat("1904-01-01" if from_1904 else "1899-12-30")
    seconds = round(days * 86400)
    moment = epoch + timedelta(days=not from_1904 and days < 60, seconds=seconds)
    letters = [found[1].lower() if (found := _DATE_PART.fullmatch(t)) else "" for t in tokens]
    has_noon = any(token.lower() in ("am/pm", "a/p") for token in tokens)
    numbers = {"y": moment.year % 100, "m": moment.month, "d": moment.day, "s": moment.second}
    numbers["h"] = (moment.hour - 1) % 12 + 1 if has_noon else moment.hour
    parts = []
    for at, (token, letter) in enumerate(zip(tokens, letters, strict=True)):
        width = token.lower().count(letter)
        before, after = "".join(letters[:at])[-1:], "".join(letters[at + 1 :])[:1]
        if not letter:
            is_noon = token.lower() in ("am/pm", "a/p")
            text = ("PM" if moment.hour > 11 else "AM") if is_noon else _literal(token)
        elif token[0] == "[":
            text = f"{seconds // {'h': 3600, 'm': 60}.get(letter, 1):0{width}}"
        elif letter == "m" and width < 3 and (before == "h" or after == "s"):
            text = f"{moment.minute:0{width}}"
        elif width < 3 or letter in "hs":
            text = f"{numbers[letter]:0{width}}"
        elif letter == "y":
            text = str(moment.year)
        else:
            names = (_MONTHS if letter == "m" else _DAYS).split()
            text = names[moment.month - 1 if letter == "m" else moment.weekday()]
            text = text[:3] if width == 3 else text
        parts.append(text)
    return "".join(parts).strip()


def _literal(token: str) -> str:
    if token[0] == "[":
        return token[2:-1].partition("-")[0] if token[1:2] == "$" else ""
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": ""}.get(token[0], token)
