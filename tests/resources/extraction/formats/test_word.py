import io

import pytest
from PIL import Image

from resources.blocks.model import Kind, Run, Style
from resources.extraction.formats.word import document
from resources.extraction.result import Omitted
from tests.support.office import as_strict, png, read_with, tag, word_file

SYMBOL = '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>'
STYLES = tag(
    "w:styles",
    f"""<w:style w:styleId="Greek"><w:rPr>{SYMBOL}</w:rPr></w:style>
    <w:style w:styleId="Child"><w:basedOn w:val="Greek"/></w:style>
    <w:style w:styleId="Old"><w:rPr><w:strike/></w:rPr></w:style>
    <w:style w:styleId="Up"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>
    <w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>
    <w:style w:styleId="Legenda"><w:name w:val="caption"/></w:style>
    <w:style w:styleId="Spis"><w:name w:val="toc 1"/></w:style>""",
)
THEME = tag("a:theme", '<a:majorFont><a:latin typeface="Symbol"/></a:majorFont>')


def r(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def p(content, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{content if '<' in content else r(content)}</w:p>"


def styled(name):
    return f'<w:rStyle w:val="{name}"/>'


def field(code, result="", form=""):
    begin, middle, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}">{inner}</w:fldChar></w:r>'
        for kind, inner in (
            ("begin", f"<w:ffData>{form}</w:ffData>"),
            ("separate", ""),
            ("end", ""),
        )
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{middle}{r(result)}{end}"


def table(*rows):
    def tc(text, settings=""):
        return f"<w:tc><w:tcPr>{settings}</w:tcPr>{text if '<' in text else p(text)}</w:tc>"

    cells = ([tc(*c) if isinstance(c, tuple) else tc(c) for c in row] for row in rows)
    return f"<w:tbl>{''.join('<w:tr>' + ''.join(row) + '</w:tr>' for row in cells)}</w:tbl>"


def drawing(content, alternative=""):
    return f"""<w:r><w:drawing><wp:inline><wp:docPr descr="{alternative}"/>
    <a:graphic><a:graphicData>{content}</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"""


def read(body, **parts):
    return read_with(document.read, word_file(body, styles=STYLES, theme=THEME, **parts))


@pytest.mark.parametrize(
    "micro",
    [
        r("m", SYMBOL),
        r("\uf06d", SYMBOL),
        r("\uf06d"),
        r("m", styled("Child")),
        r("m", '<w:rFonts w:asciiTheme="majorHAnsi"/>'),
        '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>',
        '<w:r><w:sym w:font="Symbol" w:char="006D"/></w:r>',
        '<w:r><w:sym w:font="Arial" w:char="00B5"/></w:r>',
        field(r'SYMBOL 109 \f "Symbol" \s 12', "m"),
    ],
)
def test_each_way_of_writing_micro(micro):
    assert read(p(r("50 ") + micro + r("g"))).lines == ["50 µg"]


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("5 mg", '<w:rFonts w:cs="Symbol" w:eastAsia="Symbol"/>'),
        ("5 mg na dobę", '<w:rFonts w:hAnsi="Symbol"/>'),
        ("ból", '<w:rFonts w:hAnsi="Symbol"/>'),
        ("5 mg dożylnie", SYMBOL),
        ("5 mg", styled("Greek") + '<w:rFonts w:ascii="Arial" w:hAnsi="Arial"/>'),
    ],
)
def test_text_does_not_turn_greek(text, settings):
    assert read(p(r(text, settings))).lines == [text]


@pytest.mark.parametrize(
    "one",
    [
        r("1", "<w:strike/>"),
        r("1", '<w:dstrike w:val="true"/>'),
        r("1", styled("Old")),
        "<w:del><w:r><w:delText>1</w:delText></w:r></w:del>",
        f"<w:moveFrom>{r('1')}</w:moveFrom>",
    ],
)
def test_struck_text_is_kept_but_not_stated(one):
    [block] = read(p(one + f"<w:ins>{r('0,5 mg')}</w:ins>")).blocks
    assert block.runs == (Run("1", Style.STRUCK), Run("0,5 mg"))


def test_a_run_can_undo_the_strike_of_its_paragraphs_style():
    runs = r("4 g") + r("3", '<w:strike w:val="0"/>') + r(" g", styled("Old"))
    assert read(p(runs, '<w:pStyle w:val="Old"/>')).lines == ["3 g"]


@pytest.mark.parametrize("hiding", ["<w:vanish/>", styled("Secret")])
def test_hidden_text_is_left_out(hiding):
    assert read(p(r("1", hiding) + r("0,5 mg"))).lines == ["0,5 mg"]


UP, DOWN = '<w:vertAlign w:val="superscript"/>', '<w:vertAlign w:val="subscript"/>'


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        (r("10") + r("9", styled("Up")), "10⁹"),
        (r("10") + r("1", '<w:position w:val="6"/>') + r("2", '<w:position w:val="3pt"/>'), "10¹²"),
        (r("O") + r("2", '<w:position w:val="-4"/>'), "O₂"),
        (r("150 mg", '<w:position w:val="8"/>'), "150 mg"),
        (r("1") + r("5 mg", '<w:position w:val="1"/>'), "15 mg"),
        (r("e") + r("−", UP) + r("kt", UP + "<w:i/>"), "e^(−kt)"),
        (r("1") + r("1", UP) + r("/") + r("2", DOWN), "1½"),
        (r("1") + field(r"EQ \F(1;2)"), "1½"),
        (r("&gt;", '<w:u w:val="single"/>') + r(" 38") + r("0", UP) + r("C"), "≥ 38°C"),
    ],
)
def test_raised_and_lowered_text(runs, expected):
    assert read(p(runs)).lines == [expected]


def m(name, **parts):
    inner = (f"<m:{k}>{v if '<' in v else mr(v)}</m:{k}>" for k, v in parts.items())
    return f"<m:{name}>{''.join(inner)}</m:{name}>"


def mr(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (mr("1") + m("f", num="1", den="2"), "1½"),
        (mr("2") + m("f", num="5", den="12"), "2 5/12"),
        (m("f", num="QT", den=m("rad", deg="3", e="RR")), "QT/(∛RR)"),
        (m("rad", deg="", e="a+b"), "√(a+b)"),
        (m("sSup", e="𝑒", sup="−kt"), "e^(−kt)"),
        (m("f", num="140−w", den="72") + mr("m"), "((140−w)/72)m"),
        (m("sSup", e=m("f", num="a", den="b"), sup="2"), "(a/b)²"),
        (m("sSubSup", e="x", sub="1", sup="2"), "x₁²"),
        (m("d", dPr='<m:begChr m:val="["/><m:endChr m:val="]"/>', e="H"), "[H]"),
        (m("nary", naryPr='<m:chr m:val="∑"/>', sub="0", sup="n", e="x"), "∑₀ⁿ x"),
        ("<m:r><w:rPr><w:strike/></w:rPr><m:t>1</m:t></m:r>" + mr("0,5"), "0,5"),
    ],
)
def test_equations_keep_their_value(markup, expected):
    assert read(p(f"<m:oMath>{markup}</m:oMath>")).lines == [expected]


def test_a_merged_cell_is_repeated_over_its_span():
    down, below = '<w:vMerge w:val="restart"/>', ("", "<w:vMerge/>")
    reading = read(
        table(
            [("Lek", down), ("Dawka", '<w:gridSpan w:val="2"/>')],
            [below, "Dorosły", "Dziecko"],
            [("Tlen", down), ("15 l/min", '<w:hMerge w:val="restart"/>'), ("", "<w:hMerge/>")],
            [below, p("2 l/min") + p("4 l/min"), p(r("9", "<w:strike/>") + r("1 l/min"))],
        )
    )
    assert reading.lines == [
        "Lek | Dawka | Dawka",
        "Lek | Dorosły | Dziecko",
        "Tlen | 15 l/min | 15 l/min",
        "Tlen | 2 l/min; 4 l/min | 1 l/min",
    ]
    assert [block.is_header for block in reading.blocks] == [True, True, False, False]


def test_a_frame_is_no_table_but_columns_set_with_tabs_are():
    typed = "".join(p(line) for line in ("\tDorosły\tDziecko", "Alfa\t5\t100"))
    assert read(table([p("Uwaga") + p("5 mg")]) + typed).lines == [
        "Uwaga",
        "5 mg",
        "| Dorosły | Dziecko",
        "Alfa | 5 | 100",
    ]


def test_notes_and_comments_follow_their_paragraph():
    kinds = ("footnote", "endnote", "comment")
    parts = {f"{k}s": tag(f"w:{k}s", f'<w:{k} w:id="7">{p(k)}</w:{k}>') for k in kinds}
    signs = "".join(f'<w:r><w:{kind}Reference w:id="7"/></w:r>' for kind in kinds)
    assert read(p(r("Do 4") + signs + r(" g")) + p("Morfina"), **parts).lines == [
        "Do 4 g",
        "[^1] footnote",
        "[^i] endnote",
        "// comment",
        "Morfina",
    ]


def test_forms_give_their_values_and_not_their_prompts():
    def control(text, settings=""):
        return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{r(text)}</w:sdtContent></w:sdt>"

    doses = '<w:result w:val="1"/><w:listEntry w:val="5 mg"/><w:listEntry w:val="7 mg"/>'
    lines = [
        field("FORMCHECKBOX", form="<w:checkBox><w:checked/></w:checkBox>") + r(" tak"),
        field("FORMCHECKBOX", form='<w:checkBox><w:default w:val="0"/></w:checkBox>') + r(" nie"),
        field("FORMDROPDOWN", form=f"<w:ddList>{doses}</w:ddList>"),
        field("FORMTEXT", "70 kg"),
        control("2 ml") + control("Kliknij tutaj", "<w:showingPlcHdr/>"),
    ]
    assert read("".join(map(p, lines))).lines == ["☒ tak", "☐ nie", "7 mg", "70 kg", "2 ml"]


def test_lists_are_numbered_as_word_numbers_them():
    levels = [("upperRoman", "Stopień %1:", ""), ("lowerLetter", "%2)", "")]
    levels += [("bullet", "\uf0e1", '<w:rFonts w:ascii="Wingdings"/>')]
    definition = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="{text}"/><w:rPr>{font}</w:rPr></w:lvl>'
        for at, (style, text, font) in enumerate(levels)
    )
    numbering = tag(
        "w:numbering",
        f'<w:abstractNum w:abstractNumId="0">{definition}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
    )
    items = [(0, "Alfa", ""), (1, "", ""), (1, "rano", ""), (2, "TSH", "")]
    items += [(0, "", "<w:rPr><w:del/></w:rPr>"), (0, "Beta", ""), (1, "w nocy", "")]
    body = "".join(
        p(text, f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>{mark}')
        for level, text, mark in items
    )
    expected = ["Stopień I: Alfa", "b) rano", "• ↑ TSH", "Stopień II: Beta", "a) w nocy"]
    assert read(body, numbering=numbering).lines == expected


def test_a_line_break_ends_a_line_unless_it_only_wraps():
    lines = ("Podaj 5 mg", "w bolusie", "dorośli 500 mg", "dzieci 10 mg/kg", "a) tak")
    assert read(p("<w:r><w:br/></w:r>".join(map(r, lines)))).lines == [
        "Podaj 5 mg w bolusie dorośli 500 mg",
        "dzieci 10 mg/kg",
        "a) tak",
    ]


def test_smart_art_is_read_as_its_tree():
    boxes = {"root": "", "a": "Alfa", "b": "Beta", "b1": "7 mg", "a1": "5 mg"}
    links = [("root", "b", 1), ("root", "a", 0), ("b", "b1", 0), ("a", "a1", 0)]
    points = "".join(
        f'<dgm:pt modelId="{key}"><dgm:t><a:p><a:r><a:t>{text}</a:t></a:r></a:p></dgm:t></dgm:pt>'
        for key, text in boxes.items()
    )
    tree = "".join(f'<dgm:cxn srcId="{a}" destId="{b}" srcOrd="{at}"/>' for a, b, at in links)
    data = tag("dgm:dataModel", f"<dgm:ptLst>{points}</dgm:ptLst>{tree}")
    reading = read(p(drawing('<dgm:relIds r:dm="diagramData"/>')), diagramData=data)
    items = [(block.level, block.text) for block in reading.blocks if block.text]
    assert items == [(0, "Alfa"), (1, "5 mg"), (0, "Beta"), (1, "7 mg")]


def test_a_text_box_is_read_once():
    box = f"<w:txbxContent>{p('Ramka')}</w:txbxContent>"
    newer = drawing(f"<wps:wsp><wps:txbx>{box}</wps:txbx></wps:wsp>")
    older = f"<w:r><w:pict>{box}</w:pict></w:r>"
    both = f"<mc:Choice>{newer}</mc:Choice><mc:Fallback>{older}</mc:Fallback>"
    assert read(p(f"<mc:AlternateContent>{both}</mc:AlternateContent>")).lines == ["Ramka"]


def test_a_picture_is_a_figure_with_its_caption_and_without_what_is_cropped():
    picture = '<pic:pic><a:blip r:embed="image"/><a:srcRect l="25000"/></pic:pic>'
    caption = p("Ryc. 1. Serce", '<w:pStyle w:val="Legenda"/>')
    reading = read(p(drawing(picture, "IMG_20.png")) + caption, image=png((40, 20)))
    [figure] = [block for block in reading.blocks if block.kind == Kind.FIGURE]
    assert figure.text == "Ryc. 1. Serce"
    assert Image.open(io.BytesIO(reading.pictures[figure.asset])).size == (30, 20)


def test_what_cannot_be_read_is_reported_and_leaves_a_mark():
    formula = '<w:r><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:r>'
    sign = '<w:r><w:sym w:font="MT Extra" w:char="F06D"/></w:r>'
    vector = drawing('<pic:pic><a:blip r:embed="image"/></pic:pic>')
    body = p(r("1") + formula + r(" tabletki")) + p(r("5 ") + sign + r("g")) + p(vector)
    reading = read(body, image=b"\x01\0\0\0 EMF")
    assert reading.lines == ["1\ufffd tabletki", "5 \ufffdg"]
    assert reading.omitted == [Omitted.EQUATION, Omitted.SYMBOL, Omitted.PICTURE]


def test_a_table_of_contents_is_apparatus():
    assert read(p("Leki 3", '<w:pStyle w:val="Spis"/>')).blocks[0].is_apparatus


def test_a_strict_file_is_read_like_any_other():
    body = p(r("5 ") + r("m", styled("Greek")) + r("g"))
    assert read_with(document.read, as_strict(word_file(body, styles=STYLES))).lines == ["5 µg"]
