from base64 import b64encode

import pytest

from resources.extraction.faults import Cause, Fault
from resources.extraction.formats.web import epub, page
from resources.extraction.result import Omitted
from tests.support.office import png, read_with, zipped


def read(html):
    return read_with(page.read, html.encode())


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<del>1</del>0,5&nbsp;mg", "0,5 mg"),
        ('<span style="text-decoration: line-through">1</span>0,5', "0,5"),
        ("<style>p .c1{text-decoration:line-through}</style><p><i class=c1>1</i>0,5", "0,5"),
        ("<style>.c2{vertical-align:super}</style>10<span class=c2>9</span>/l", "10⁹/l"),
        ("1<sup>1</sup>&frasl;<sub>2</sub> O<sub>2</sub>", "1½ O₂"),
        ('50 <font face="Symbol">m</font>g', "50 µg"),
        ("<span style='font-family:\"Wingdings\"'>á</span> TSH", "↑ TSH"),
        ('<span hidden>1</span>5<b style="display:none">0</b> mg<!-- 9 -->', "5 mg"),
        ("<script>document.write(9)</script><title>Strona</title>5 mg", "5 mg"),
        ("<math><mroot><mi>RR</mi><mn>3</mn></mroot></math>", "∛RR"),
        ("<math><mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math> tabl.", "1½ tabl."),
        ("<math><msup><mi>e</mi><mrow><mo>−</mo><mi>kt</mi></mrow></msup></math>", "e^(−kt)"),
        ("<input type=checkbox checked><select><option>5<option selected>7</select>", "☒ 7"),
    ],
)
def test_text_is_read_as_drawn(html, expected):
    assert read(html).lines == [expected]


def test_the_declared_encoding_is_followed():
    data = '<meta charset="iso-8859-2"><p>ciąża, śluz'.encode("iso-8859-2")
    assert read_with(page.read, data).lines == ["ciąża, śluz"]


def test_lists_keep_their_numbers_and_nesting():
    reading = read("<h2>Leki</h2><ol start=3><li><p>Alfa</p><ol type=a><li>5 mg</ol><li>Beta</ol>")
    assert reading.lines == ["## Leki", "3. Alfa", "a. 5 mg", "4. Beta"]
    outer, inner, peer = (block.level for block in reading.blocks[1:])
    assert outer == peer < inner


def test_a_merged_cell_is_repeated_over_its_span():
    reading = read(
        "<table><tr><th>Lek<th>Dorosły<th>Dziecko<tr><td rowspan=2>Tlen<td colspan=2>15 l/min"
        "<tr><td>2<td>1</table>"
    )
    assert reading.lines[1:] == ["Tlen | 15 l/min | 15 l/min", "Tlen | 2 | 1"]
    assert [block.is_header for block in reading.blocks] == [True, False, False]


def test_a_footnote_follows_its_sign():
    reading = read(
        '<p>Do 4<sup><a id=s href="#n">1</a></sup> g<h2>Morfina</h2>'
        '<ol><li id=n><a href="#s">↑</a> W marskości 2 g.</ol>'
    )
    assert reading.lines == ["Do 4 g", "[^1] W marskości 2 g.", "## Morfina"]


def test_only_pictures_inside_the_file_are_read(tmp_path):
    (beside := tmp_path / "beside.png").write_bytes(png((9, 9)))
    inside = f'<img src="data:image/png;base64,{b64encode(png()).decode()}">'
    reading = read(
        f"<figure>{inside}<figcaption>Serce</figcaption></figure>"
        f'<img src="{beside}"><iframe src="{beside.as_uri()}"></iframe>'
    )
    assert (reading.lines, list(reading.pictures.values())) == (["! Serce"], [png()])
    assert reading.omitted == [Omitted.PICTURE, Omitted.OBJECT]


def book(**members):
    items = "".join(f'<item id="{n}" href="{n}.xhtml" media-type="text/html"/>' for n in "abn")
    spine = "".join(f'<itemref idref="{name}"/>' for name in "ban")
    sign = '<a epub:type="noteref" href="n.xhtml#n1">*</a>'
    return zipped(
        {
            "META-INF/container.xml": '<c><rootfile full-path="o/book.opf"/></c>',
            "o/book.opf": f"<package>{items}{spine}</package>",
            "o/style.css": ".old { text-decoration: line-through }",
            "o/heart one.png": png(),
            "o/b.xhtml": '<head><title/><link rel="stylesheet" href="style.css"/></head>'
            f'<h1>Alfa</h1><p><span class="old">1</span>0,5 mg{sign}</p>',
            "o/a.xhtml": '<h1>Beta</h1><img src="heart%20one.png" alt="Serce"/>',
            "o/n.xhtml": '<aside id="n1"><p>Rano.</p></aside>',
            **members,
        }
    )


def test_a_book_is_read_in_its_order_with_its_styles_notes_and_pictures():
    reading = read_with(epub.read, book())
    assert reading.lines == ["# Alfa", "0,5 mg", "[^1] Rano.", "# Beta", "! Serce"]
    assert list(reading.pictures.values()) == [png()]


def test_a_copy_protected_book_says_so():
    locked = book(**{"META-INF/encryption.xml": '<e><CipherReference URI="o/a.xhtml"/></e>'})
    with pytest.raises(Fault, match=Cause.COPY_PROTECTED):
        read_with(epub.read, locked)
