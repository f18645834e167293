"""Writes an equation on one line, from Office's markup or from MathML."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from resources.extraction.characters.scripts import fraction, grouped, lowered, raised
from resources.extraction.characters.symbols import as_drawn

_ROOTS = {"": "√", "2": "√", "3": "∛", "4": "∜"}
_FRACTIONS = ("f", "mfrac")
_OFF = ("0", "false", "off", "noStrike")
_LEFT_OUT = ("del", "moveFrom", "annotation", "annotation-xml", "mphantom")
_INVISIBLE_OPERATORS = str.maketrans({"\u2061": " ", "\u2062": "·", "\u2063": ",", "\u2064": ""})
# The children that are a script's base, its subscript and its superscript.
_MATHML_SCRIPTS = {"msub": "b_", "munder": "b_", "msup": "b^", "mover": "b^"}
_MATHML_SCRIPTS |= {"msubsup": "b_^", "munderover": "b_^"}


def equation_in_text(element: Element) -> str:
    """Returns the equation, set apart if it starts with a fraction: a whole number may precede."""
    text = equation(element)
    return f" {text}" if re.match(r"\d+/", text) else text


def equation(element: Element | None) -> str:
    if element is None or element.tag in _LEFT_OUT or element.tag.endswith("Pr"):
        return ""
    if element.tag in ("mi", "mn", "mo", "mtext", "ms"):
        return "".join(element.itertext()).translate(_INVISIBLE_OPERATORS)
    written = _office(element)
    return _mathml(element) if written is None else written


def _office(element: Element) -> str | None:
    def part(name: str) -> str:
        return equation(element.find(name))

    def setting(name: str, default: str) -> str:
        found = element.find(f"{element.tag}Pr/{name}")
        return default if found is None else found.get("val", "1")

    match element.tag:
        case "r":
            return _run(element)
        case "f" if setting("type", "") == "noBar":
            return f"{part('num')}; {part('den')}"
        case "f":
            return fraction(part("num"), part("den"))
        case "rad":
            return _root(part("deg") if setting("degHide", "0") in _OFF else "", part("e"))
        case "sSup" | "sSub" | "sSubSup":
            return _scripts(element.find("e"), part("sub"), part("sup"))
        case "sPre":
            return " " + _scripts(None, part("sub"), part("sup")) + part("e")
        case "limLow" | "limUpp":
            return f"{part('e')}({part('lim')}) "
        case "d":
            inside = setting("sepChr", "|").join(map(equation, element.iterfind("e")))
            return setting("begChr", "(") + inside + setting("endChr", ")")
        case "nary":
            start = f"_({part('sub')})" if part("sub")[:1].isalpha() else lowered(part("sub"))
            return f"{setting('chr', '∫')}{start}{raised(part('sup'))} {part('e')}"
        case "func":
            return f"{part('fName')} {part('e')}"
        case "acc":
            return part("e") + setting("chr", "\u0302")
        case "bar":
            return part("e") + ("\u0305" if setting("pos", "bot") == "top" else "")
        case "borderBox":
            strokes = (setting(name, "0") for name in ("strikeH", "strikeBLTR", "strikeTLBR"))
            return part("e") if all(stroke in _OFF for stroke in strokes) else ""
        case "phant" if setting("show", "1") in _OFF:
            return ""
        case "eqArr" | "oMathPara":
            return _listed("; ", element).replace("&", "")
        case "m" if element.find("mr") is not None:
            return _listed("; ", element)
        case "mr":
            return _listed(", ", element)
    return None


def _mathml(element: Element) -> str:
    if (roles := _MATHML_SCRIPTS.get(element.tag)) and len(element) == len(roles):
        parts = dict(zip(roles, element, strict=True))
        return _scripts(element[0], equation(parts.get("_")), equation(parts.get("^")))
    match element.tag, list(element):
        case "mfrac", [above, below]:
            return fraction(equation(above), equation(below))
        case "mroot", [inside, degree]:
            return _root(equation(degree), equation(inside))
        case "msqrt", _:
            return _root("", _joined(element))
        case "mfenced", _:
            return element.get("open", "(") + _listed(", ", element) + element.get("close", ")")
        case "menclose", _ if "strike" in element.get("notation", ""):
            return ""
        case "mtable" | "mtr", _:
            return _listed("; " if element.tag == "mtable" else " ", element)
    return _joined(element)


def _run(run: Element) -> str:
    strokes = [each.get("val") for name in ("strike", "dstrike") for each in run.iter(name)]
    strokes += [each.get("strike", "noStrike") for each in run.iter("rPr")]
    if any(stroke not in _OFF for stroke in strokes):
        return ""
    fonts = [each.get("ascii") or each.get("typeface") for each in run.iterfind("rPr/*")]
    text = "".join(each.text or "" for each in run.iter("t"))
    text += "".join(
        as_drawn(chr(int(each.get("char", "20"), 16)), each.get("font", ""))
        for each in run.iterfind("sym")
    )
    return as_drawn(text, next(filter(None, fonts), "")).translate(_INVISIBLE_OPERATORS)


def _joined(element: Element) -> str:
    """Returns the children in a row. A fraction or root never runs into its neighbours."""
    parts = [(child.tag, text) for child in element if (text := equation(child))]
    written = ""
    for at, (tag, text) in enumerate(parts):
        after = parts[at + 1][1][0] if at + 1 < len(parts) else ""
        if tag in _FRACTIONS and "/" in text:
            if written[-1:].isdigit() and re.fullmatch(r"\d+/\d+", text):
                text = f" {text}{' ' * after.isalnum()}"
            elif re.search(r"[\w)/]", written[-1:]) or re.match(r"[\w(]", after):
                text = f"({text})"
        elif tag in ("rad", "msqrt", "mroot") and after.isalnum():
            text += " "
        written += text
    return written


def _listed(separator: str, children: Iterable[Element]) -> str:
    return separator.join(filter(None, map(equation, children)))


def _scripts(base: Element | None, below: str, above: str) -> str:
    text = equation(base)
    is_compound = base is not None and any(
        each.tag in (*_FRACTIONS, "sSup", "msup") for each in base.iter()
    )
    above = above if above in ("°", "′") else raised(above.replace("∘", "o"))
    return (grouped(text) if is_compound else text) + lowered(below) + above


def _root(degree: str, inside: str) -> str:
    return _ROOTS.get(degree.strip(), f" {raised(degree)}√") + grouped(inside.strip())
