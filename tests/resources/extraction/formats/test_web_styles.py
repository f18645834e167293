"""Pages whose style sheets, and not their tags, say what a number is."""

import pytest

from resources.blocks.model import Kind

STACKED = "i { display: inline-block } i b { display: block }"


def blocks_of(read, css, body):
    return read(f"<style>{css}</style><p>{body}".encode(), "a.html").pages[0].blocks


@pytest.mark.parametrize(
    ("css", "body", "text"),
    [
        ("@media screen { i { text-decoration: line-through } }", "<i>2</i>5 g", "5 g"),
        ("@media print { i { display: none } }", "<i>2</i>5 g", "25 g"),
        ("i { vertical-align: top; font-size: 70% }", "10<i>9</i>/l", "10⁹/l"),
        ("i { vertical-align: top }", "10<i>9</i>/l", "109/l"),
        (STACKED, "1<i><b>1</b><b>4</b></i> amp.", "1¼ amp."),
        (STACKED, "1<i><b>5</b><b>12</b></i> amp.", "1 5/12 amp."),
    ],
)
def test_a_number_is_read_as_its_style_draws_it(read, css, body, text):
    assert [block.text for block in blocks_of(read, css, body)] == [text]


def test_a_link_to_a_line_that_opens_with_its_number_is_a_footnote(read):
    body = 'Do 4<a href="#n">1</a> g.<h2>Beta</h2><p id="n">1 U dzieci 2 g.'
    dose, note, _heading = blocks_of(read, "", body)
    assert (dose.text, note.kind) == ("Do 4 g.", Kind.FOOTNOTE)


def test_two_columns_of_doses_set_with_tabs_are_a_table(read):
    body = "Dorośli\tDzieci\n500 mg\t15 mg/kg"
    rows = blocks_of(read, "p { white-space: pre }", body)
    assert [row.text for row in rows] == ["Dorośli | Dzieci", "500 mg | 15 mg/kg"]
