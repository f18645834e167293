"""How the viewer shows each kind of block, and marks a quote in it."""

import re

import pytest

from resources.blocks.model import Block, Kind, Page, Run, Style
from resources.blocks.runs import plain, row
from resources.citations.citation import Citation
from resources.extraction.result import Picture
from resources.index.documents import passages_of
from resources.schemes.materials import material_resource
from tests.support.documents import note
from tests.support.files import make_image
from tests.support.scanned import stored_material


@pytest.fixture
def show(signed_in):
    def show(source, quote="", page=None, heading=""):
        url = Citation(source.uri, source.title, page, quote, heading=heading).url
        html = signed_in.get(f"{url}?view=text", headers={"HX-Request": "true"}).text
        assert "not found here" not in html
        return html.partition('source-text">')[2].partition("<footer")[0]

    return show


def marks(html):
    return re.findall(r"<mark>(.*?)</mark>", html)


def outline(html):
    """Leaves the words, with each list between brackets."""
    html = re.sub(r"</[ou]l>", " ] ", re.sub(r"<[ou]l>", " [ ", html))
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


def test_lists_keep_their_nesting_and_printed_markers(show, room):
    text = "3. Rokowanie\n   i. korzystne\n      - młody wiek\n   ii. niekorzystne\n4. Leczenie"
    assert outline(show(note(room, text))) == (
        "[ 3. Rokowanie [ i. korzystne [ młody wiek ] ii. niekorzystne ] 4. Leczenie ]"
    )


def test_a_page_that_starts_inside_a_list_says_what_it_is_under(show, room):
    def item(text, level):
        return Block(Kind.ITEM, plain(text), level=level, marker="•")

    pages = [Page([item("Morfina", 0)], 1), Page([item("10 mg", 1), item("Fentanyl", 0)], 2)]
    assert outline(show(stored_material(room, pages), page=2)) == "Morfina [ [ 10 mg ] Fentanyl ]"


def test_a_table_has_its_header_on_every_page(show, room):
    pages = [Page([row([f"Preparat{n}", f"{n} mg"], 1)], n) for n in range(1, 6)]
    pages[0].blocks.insert(0, row(["Lek", "Dawka"], 1, is_header=True))
    material = stored_material(room, pages)
    for number in (1, 5):
        html = show(material, f"Preparat{number} | {number} mg", number)
        assert html.count('<th scope="col">Dawka</th>') == 1
        assert marks(html) == [f"Preparat{number}", f"{number} mg"]


def test_every_passage_can_be_marked_whole(show, room):
    rows = "\n".join(f"| Preparat numer {n} | {n} mg na dobę |" for n in range(70))
    source = note(
        room,
        "# Leki\n\nMorfina::lek **opioidowy**\n\nPodaj ~~1~~0,5 mg [[Atropina|atropiny]].\n\n"
        "1. Który lek jest opioidem?\na) morfina ✓\nb) ibuprofen\nc) aspiryna\n\n"
        f"| Lek | Dawka |\n|---|---|\n{rows}",
    )
    passages = passages_of(source)
    assert len(passages) > 3
    for passage in passages:
        marked = " ".join(marks(show(source, passage.text)))
        assert all(word in marked for word in re.findall(r"\w{3,}|\d+ mg", passage.text))


def test_questions_pairs_and_footnotes_are_shown_as_such(show, room):
    text = (
        "Dawka to 4 g[^1].\n\nAfazja::utrata mowy\n\n"
        "1. Zaznacz opioid.\na) morfina ✓\nb) ibuprofen\nc) aspiryna\n\n[^1]: U dorosłych."
    )
    html = show(note(room, text), "b) ibuprofen")
    assert outline(html) == (
        "Dawka to 4 g [1] . [1] U dorosłych. Afazja utrata mowy "
        "[ 1. Zaznacz opioid. [ a) morfina ✓ b) ibuprofen c) aspiryna ] ]"
    )
    assert "<dt>Afazja</dt><dd>utrata mowy</dd>" in html
    assert marks(html) == ["ibuprofen"]


def test_the_same_words_are_marked_under_the_cited_drug(show, room):
    source = note(room, "# Morfina\nPodaj co 4 godziny.\n# Kodeina\nPodaj co 4 godziny.")
    before, after = show(source, "Podaj co 4 godziny", heading="Kodeina").split("Kodeina")
    assert (marks(before), marks(after)) == ([], ["Podaj co 4 godziny"])


def test_a_quote_of_markdown_as_it_was_typed_is_still_marked(show, room):
    typed = "Podaj ~~1~~0,5 mg [atropiny](https://example.com/a) dożylnie"
    html = show(note(room, f"{typed}."), typed)
    assert "".join(marks(html)) == "Podaj 0,5 mg atropiny dożylnie"
    assert re.search("<del [^>]*>1</del>", html)


def test_a_slide_shows_its_picture_and_a_hidden_one_says_so(show, signed_in, room):
    picture = Picture(make_image())
    figure = Block(Kind.FIGURE, plain("Serce"), asset=picture.key)
    hidden = Block(Kind.PARAGRAPH, plain("Stara dawka: 5 mg"), is_hidden=True)
    pages = [Page([figure], 1, is_slide=True), Page([hidden], 2, is_slide=True)]
    material = stored_material(room, pages, [picture], kind="pptx")
    [address] = re.findall(r'<img src="([^"]+)" alt="Serce"', show(material, page=1))
    assert signed_in.get(address).content == picture.data
    assert re.search("Hidden in the file.*Stara dawka: 5 mg", show(material, page=2))
    assert [passage.text for passage in passages_of(material_resource(material))] == ["Serce"]


def test_a_files_link_runs_nothing(show, room):
    runs = (Run("<b>", Style.BOLD, "javascript:alert(1)"), Run("b", link='https://a.pl/"x'))
    html = show(stored_material(room, [Page([Block(Kind.PARAGRAPH, runs)])], kind="docx"))
    assert "javascript" not in html and "&lt;b&gt;" in html
    assert 'href="https://a.pl/&quot;x"' in html
