import pytest

from resources.text.lists import ITEM, MarkerStyle, marker_of, markers_of, without_marker

MARKERS = {
    MarkerStyle.BULLET: dict.fromkeys("-–—*+•▪➢✓→\uf0b7", 0),
    MarkerStyle.NUMBER: {"1.": 1, "12)": 12, "(3)": 3},
    MarkerStyle.SUBNUMBER: {"2.4.": 4, "1.2.3)": 3, "2a)": 2},
    MarkerStyle.LETTER: {"a)": 1, "b.": 2, "(c)": 3},
    MarkerStyle.UPPER_LETTER: {"A.": 1, "D)": 4},
    MarkerStyle.ROMAN: {"i.": 1, "ii.": 2, "(iv)": 4},
    MarkerStyle.UPPER_ROMAN: {"XII.": 12},
}


@pytest.mark.parametrize("style", MARKERS)
def test_a_marker_is_read_as_printed(style):
    for printed, ordinal in MARKERS[style].items():
        line = f"  {printed}\t5 mg"
        assert marker_of(line) == (printed, style, ordinal, line.index("5 mg"))
        assert without_marker(line) == (line.strip() if printed in ("b.", "A.", "i.") else "5 mg")


@pytest.mark.parametrize("line", ["1.Lek", "a)Lek", "-Lek", "•Lek", "o\tLek"])
def test_a_marker_needs_no_space_before_a_word(line):
    assert line[marker_of(line).end :] == "Lek"


@pytest.mark.parametrize(
    "line", ["2.5 mg", "-5 °C", "*ważne*", "m.in. lek", "o leku", "2020. Rok", "i.v. 5 mg", "1.5"]
)
def test_the_start_of_a_statement_is_no_marker(line):
    assert marker_of(line) is None
    assert ITEM.match(line) is None


def test_a_letter_and_a_full_stop_is_a_marker_only_in_a_sequence():
    lines = ["E. coli", "m. biceps", "A. tak", "bo tak", "B. nie"]
    assert [each and each.printed for each in markers_of(lines)] == [None, None, "A.", None, "B."]


def test_i_is_a_letter_only_after_h():
    assert markers_of(["h) x", "i) y"])[1].style == MarkerStyle.LETTER
    assert markers_of(["a) x", "i) y"])[1].style == MarkerStyle.ROMAN
