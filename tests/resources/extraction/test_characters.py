import pytest

from resources.extraction.characters.scripts import compose_shifted, fraction, lowered, raised
from resources.extraction.characters.symbols import UNKNOWN_SIGN, as_drawn, symbol_font


@pytest.mark.parametrize(
    ("font", "stored", "drawn"),
    [
        ("Symbol", "m \xb3 b \xad \xaf \xae \xa3 D 2,5", "µ ≥ β ↑ ↓ → ≤ Δ 2,5"),
        ("ABCDEF+SymbolMT", "\uf06d\uf0b1\uf0b4", "µ±×"),
        ("Symbol", "µ ≥ ł", "µ ≥ ł"),
        ("Wingdings-Regular", "\xe1\xe2\xe0\uf0e9\uf0ea\uf0f1\uf0f2\xfc\xfb\xd8", "↑↓→↑↓↑↓✓✗➢"),
        ("Wingdings 2", "PORj\xa3", "✓✗☑①□"),
        ("Wingdings 3", '#$"hi\xc7\xc8\xdb\xdc', "↑↓→↑↓↑↓↑↓"),
        ("Webdings", "a5!", f"✓▲{UNKNOWN_SIGN}"),
        ("Segoe UI Symbol", "mg", "mg"),
    ],
)
def test_symbol_fonts_are_read_as_drawn(font, stored, drawn):
    assert as_drawn(stored, font) == drawn


def test_a_font_for_symbols_alone_leaves_letters_as_they_are():
    assert as_drawn("mama 5 \uf06dg", "Symbol", only_private=True) == "mama 5 µg"


def test_fonts_are_known_by_the_names_that_files_give_them():
    names = ["Symbol,Bold", "StandardSymbolsPS", "Wingdings3", "OpenSymbol", "Symbola"]
    assert [symbol_font(name) for name in names] == ["symbol", "symbol", "wingdings3", None, None]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("10" + raised("9"), "10⁹"),
        ("10" + raised("0.5"), "10^(0.5)"),
        ("e" + raised("−kt"), "e^(−kt)"),
        ("2" + raised("x"), "2^(x)"),
        ("1" + raised("st"), "1st"),
        ("Apap" + raised("®"), "Apap®"),
        ("HbA" + lowered("1c"), "HbA₁c"),
        ("C" + lowered("max"), "Cmax"),
        ("1" + fraction("1", "2", before="1"), "1½"),
        ("1" + fraction("5", "12", before="1"), "1 5/12"),
        (fraction("a+b", "2c"), "(a+b)/(2c)"),
        (compose_shifted("1¹/₂ i 2⁵/₁₂, 37⁰C, 10⁰"), "1½ i 2 5/12, 37°C, 10⁰"),
    ],
)
def test_shifted_text_keeps_its_value(written, expected):
    assert written == expected
