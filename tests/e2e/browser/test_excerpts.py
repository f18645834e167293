"""A source-only answer's excerpts fit the screen and open their source."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import finished_cell, send, write_note

NOTE = """\
## Ibuprofen
- Dawka u dorosłych: 200–400 mg
- Maksymalna dawka dobowa: 1200 mg

Nie wolno:
a) łączyć z innym niesteroidowym lekiem przeciwzapalnym ani z warfaryną
b) podawać w czynnej chorobie wrzodowej

## Porównanie

| Lek | Grupa | Droga | Działania niepożądane |
|---|---|---|---|
| Diclofenac | NLPZ | p.o. | krwawienie z przewodu pokarmowego |
| Oksykodon | opioid | p.o., i.v. | zaparcia, depresja oddechowa |

## Gazometria

| Parametr | Krew tętnicza | Krew żylna |
|---|---|---|
| pH | 7,35–7,45 | 7,32–7,42 |
| pCO2 | 35–45 mmHg | 41–51 mmHg |
"""


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_excerpts_fit_and_open_their_lines(visit, server, screen):
    page = visit(server, screen)
    write_note(page, "Leki", NOTE)
    for question, marked in [
        ("czego nie wolno przy ibuprofenie", "Nie wolno:"),
        ("diklofenak vs oksykodon skutki uboczne", "Diclofenac"),
        ("pco2 w gazometrii", "pCO2"),
    ]:
        send(page, question)
        excerpt = finished_cell(page).locator(".excerpt").first
        expect(excerpt.locator("mark").first).to_have_text(marked)
        assert excerpt.evaluate("card => card.scrollWidth <= card.clientWidth")
    excerpt.locator(".source-link").click()
    expect(page.locator("#source-panel")).to_contain_text("Gazometria")
    expect(page.locator("#source-panel mark").first).to_contain_text("pCO2")
