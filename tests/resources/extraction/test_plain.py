import pytest

from resources.extraction.errors import ExtractionError

NOTE = "Żółtaczka: świąd skóry, ciemny mocz.\n\nPodaj 0,5 mg ± 5 µg, gdy gorączka przekracza 38 °C."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1250"])
def test_each_encoding_gives_the_same_text(read, encoding):
    data = NOTE.replace("\n", "\r\n").encode(encoding)
    assert read(data, "NOTATKI.TXT").pages[0].text == NOTE


@pytest.mark.parametrize(
    "note", ["Dafu 👨‍🔧 ✅,doustnie Żelazo,dożylnie", "Ból", "5 µg", "↑ → ↓ ≥ ± ²⁺ ⁹ ° ½ ✓✓✓"]
)
def test_a_short_or_odd_note_is_not_mistaken_for_another_encoding(read, note):
    assert read(note.encode(), "a.txt").pages[0].text == note


def test_wrapped_lines_are_joined_and_short_ones_are_not(read):
    wrapped = "Chory po zabiegu leży płasko przez sześć godzin i dostaje do wypicia\nwodę."
    text = read(f"{wrapped}\nsód 140\npotas 4\n• rano\n• w nocy".encode(), "a.txt").pages[0].text
    joined = wrapped.replace("\n", " ")
    assert text == f"{joined}\n\nsód 140\n\npotas 4\n\n- rano\n- w nocy"


def test_markdown_takes_the_plain_form(read):
    source = (
        "---\ntags: leki\n---\nLeki\n====\n* rano\n* 10<sup>9</sup>\n\n"
        "|Lek|Dawka|\n|---|:-:|\n|Alfa|5 mg|\n\n```\n# kod\n```\n## Uwagi ##\n"
    )
    result = read(source.encode(), "a.md")
    assert result.pages[0].text == (
        "# Leki\n\n- rano\n- 10⁹\n\n| Lek | Dawka |\n| Alfa | 5 mg |\n\n```\n# kod\n```\n\n## Uwagi"
    )


@pytest.mark.parametrize(("data", "cause"), [(bytes(range(256)) * 9, "UTF-8"), (b" \n", "no text")])
def test_what_is_not_text_is_refused(read, data, cause):
    with pytest.raises(ExtractionError, match=cause):
        read(data, "a.txt")


def test_terminal_colours_leave_no_quantity_behind(read):
    text = b"Podaj \x1b[1;32m5 mg\x1b[0m leku rano."
    assert read(text, "a.txt").pages[0].text == "Podaj 5 mg leku rano."


def test_more_text_than_can_be_indexed_is_refused_by_its_limit(read):
    with pytest.raises(ExtractionError, match="100 thousand paragraphs"):
        read(b"a\n" * 900_000, "a.txt")


def test_an_html_table_in_markdown_keeps_its_merged_cells(read):
    html = "<table><tr><td rowspan=2>Alfa<td>9 mg\n<tr><td><s>1</s>2 mg</table>"
    [page] = read(f"| a | b |\n\n{html}\n\n| c | d |".encode(), "leki.md").pages
    assert [(row.table, row.text) for row in page.blocks] == [
        *[(1, "a | b"), (2, "Alfa | 9 mg"), (2, "Alfa | 2 mg"), (3, "c | d")]
    ]
