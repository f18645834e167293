"""Spells the numbers of automatic lists, which files do not store."""

_ROMAN = {1000: "m", 900: "cm", 500: "d", 400: "cd", 100: "c", 90: "xc", 50: "l", 40: "xl"}
_ROMAN |= {10: "x", 9: "ix", 5: "v", 4: "iv", 1: "i"}
_MAX_SPELLED = 3999


def spell(number: int, style: str) -> str:
    """Returns the number in the style of "a", "A", "i" or "I", and otherwise in digits."""
    if style not in ("a", "A", "i", "I") or not 0 < number <= _MAX_SPELLED:
        return str(number)
    if style in "aA":
        rounds, letter = divmod(number - 1, 26)
        return chr(ord(style) + letter) * (rounds + 1)
    text = ""
    for value, letters in _ROMAN.items():
        times, number = divmod(number, value)
        text += letters * times
    return text.upper() if style == "I" else text
