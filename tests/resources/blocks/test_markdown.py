import random

import pytest
from django.utils.html import strip_tags

from resources.blocks.codec import pack_blocks, unpack_blocks
from resources.blocks.model import Block, Box, Kind, Locator, Run, Style
from resources.blocks.writer import write_block
from tests.resources.blocks.support import blocks_of, line, page
from tests.support.documents import passages_from
from wolfmed.markdown import render_markdown

AS_TYPED = [
    "lek 3*500mg, ibuprofen 2*200mg",
    "4*10**9/l i 5*10**9/l",
    "mg*3 lub mg*4",
    "> 94% tlenu",
]


@pytest.mark.parametrize("typed", [*AS_TYPED, ">= 30 kg", "> 1. miesiąca"])
@pytest.mark.parametrize("before", ["", "- ", "> Cytat.\n"])
def test_signs_beside_digits_stay_as_typed(typed, before):
    assert blocks_of(before + typed)[-1].text == typed
    assert typed.replace(">", "&gt;") in strip_tags(render_markdown(before + typed))


def test_emphasis_links_code_and_quotations_are_kept_for_display():
    [block] = blocks_of("> *rano* **5 mg** `x` [tu](https://example.com/a) ==już==")
    assert block.is_quotation
    assert [run for run in block.runs if run.text != " "] == [
        Run("rano", Style.ITALIC),
        Run("5 mg", Style.BOLD),
        Run("x", Style.CODE),
        Run("tu", link="https://example.com/a"),
        Run("już", Style.HIGHLIGHTED),
    ]


@pytest.mark.parametrize("struck", ["~~1~~", "<s>1</s>", "<del>1</del>", "~~1 mg~~ "])
def test_struck_text_is_kept_and_not_stated(struck):
    [passage] = passages_from(f"Podaj {struck}0,5 mg.")
    assert passage.text == "Podaj 0,5 mg."
    assert [run.text[0] for run in passage.blocks[0].runs if run.style & Style.STRUCK] == ["1"]


def test_a_hidden_block_is_in_no_passage():
    found = passages_from(page(1, line("98%", is_hidden=True), "88%"))
    assert [each.text for each in found] == ["88%"]


@pytest.mark.parametrize(
    ("typed", "texts"),
    [
        ("---\ntags: a\nsr-due: 2026-11-02\n---\nTekst.", ["Tekst."]),
        ("![[IMG_1.jpg]]\n![opis](img/a b.png)\n<!-- x\ny -->\n[TOC]\nTekst.", ["Tekst."]),
        ("Daje [[Leki/Alfa|lek]] i [[Beta]].", ["Daje lek i Beta."]),
        ("Zob. [WBC](../Krew (morfologia).md).", ["Zob. WBC."]),
        ("10<sup>9</sup> i 5<br>7, <norma>", ["10⁹ i 5 7, <norma>"]),
        ("sód 140\npotas 4", ["sód 140", "potas 4"]),
        ("Lek podaje się\ndożylnie.", ["Lek podaje się dożylnie."]),
    ],
)
def test_only_text_is_read(typed, texts):
    assert [block.text for block in blocks_of(typed)] == texts


def test_blocks_survive_packing():
    text = "# A\n1. Ile?\na) 1\n*b) 2\n\n|x|y|\n|-|-|\n|**1**|2|\n\n|3|4|\n\nB:\n- c::[d](/e)"
    boxed = Block(Kind.FIGURE, locator=Locator(boxes=(Box(0.1, 0.25, 0.5, 1),)), asset="k")
    blocks = [*blocks_of(text), boxed]
    assert unpack_blocks(pack_blocks(blocks)) == blocks


def test_any_text_gives_passages_whose_blocks_know_their_spans():
    rng = random.Random(0)
    starts = [
        "",
        "",
        "# ",
        "- ",
        "  - ",
        "1. ",
        "2. ",
        "a) ",
        "b) ",
        "i. ",
        "| ",
        "> ",
        "2.1 ",
        "\t",
    ]
    words = ["Alfa", "BETA", "**Gamma**", "5 mg", "?", ":", "::", "|", "~~x~~", "[^1]", "[x]", "O:"]
    lines = ["", "|---|---|", "[^1]: Przypis", "Bibliografia", "Skróty: A – a", "Odp.: A", "```"]
    for _ in range(300):
        text = "\n".join(
            rng.choice(lines)
            if rng.random() < 0.15
            else rng.choice(starts) + " ".join(rng.choices(words, k=rng.randrange(4)))
            for _ in range(14)
        )
        for passage in passages_from(text):
            assert passage.text.strip(), text
            for block in passage.blocks:
                assert passage.text[slice(*block.span)] == write_block(block), text
                assert block.subject[: len(passage.subject)] == passage.subject, text


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ('<span style="text-decoration: line-through">5</span>3 g', "3 g"),
        ('<span style="color:red">1<span style="vertical-align:super">9</span>2</span>', "1⁹2"),
        ('50 <font face="Symbol">m</font>g i 5 mg', "50 µg i 5 mg"),
        ("1<sup>1</sup>/<sub>2</sub> tabl.", "1½ tabl."),
        ("~~ 4 g ~~ 3 g", "3 g"),
        ("~~Dawka 10 mg\n2 razy~~ Dawka 5 mg", "Dawka 5 mg"),
        ("[[[ [a [b] c](/d) ![ !", "[[[ a [b] c ![ !"),
        ("Użyj std::vector", "Użyj std::vector"),
    ],
)
def test_marks_that_editors_write_keep_the_value(typed, text):
    assert "".join(each.text for each in passages_from(typed)) == text


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("> **114 - 190 mg/dl**", "114 - 190 mg/dl"),
        ("> 3,5–5 mmol/l", "> 3,5–5 mmol/l"),
        ("> **7 mg**", "> 7 mg"),
        ("> 65 - 2 pkt", "> 65 - 2 pkt"),
        (">2-3 dni", ">2-3 dni"),
    ],
)
def test_a_sign_before_a_range_or_markup_is_a_quotation_mark(typed, text):
    assert [block.text for block in blocks_of(typed)] == [text]
