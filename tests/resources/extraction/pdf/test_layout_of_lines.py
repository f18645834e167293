"""The layout steps as scanned pages use them, with no PDF."""

import random

from resources.blocks.model import Run, Style
from resources.extraction.pdf.assembly import blocks_of_lines
from resources.extraction.pdf.shapes import Line


def test_a_lines_runs_reach_its_cell():
    unsure = Run("4,5", Style.UNSURE, asset="line")
    lines = [
        *[Line("Jon", 60, 80, 200, 11), Line("Norma", 200, 235, 200, 11)],
        Line("Potas", 60, 90, 216, 11),
        Line("4,5 mmol/l", 200, 255, 216, 11, runs=(unsure, Run(" mmol/l"))),
    ]
    _, row = blocks_of_lines(lines, 1, 595, 842)
    assert row.cells[1].runs == (unsure, Run(" mmol/l"))


def test_no_arrangement_of_lines_loses_a_word():
    chance = random.Random(14)
    for _ in range(300):
        lines = []
        for number in range(chance.randint(1, 30)):
            opening = chance.choice(["", "", "", "• ", "1. ", "A) ", "Dawka ", "5 mg "])
            text = f"{opening}w{number}x{' tekst' * chance.choice([0, 0, 1, 5])}"
            left = chance.choice([60, 60, 75, 200, 330, 330, 450]) + chance.choice([0, 0, 9])
            baseline = 200 + chance.choice([7, 14, 14]) * chance.randint(0, 12)
            size, is_bold = chance.choice([11, 11, 11, 8, 16]), chance.random() < 0.2
            lines.append(Line(text, left, left + 3.5 * len(text), baseline, size, is_bold))
        if order := chance.choice([None, "baseline", "left"]):
            lines.sort(key=lambda line: getattr(line, order))
        read = " ".join(block.text for block in blocks_of_lines(lines, 1, 595, 842))
        assert [n for n in range(len(lines)) if f"w{n}x" not in read] == []


def test_a_word_is_joined_across_lines_that_keep_their_own_pictures():
    texts = ["Lek podaje się choremu zawsze do-", "ustnie, a ocena jest sercowo-", "naczyniowa."]
    lines = [
        Line(text, 60, 60 + 5 * len(text), 200 + 13 * at, 11, runs=(Run(text, asset=f"{at}"),))
        for at, text in enumerate(texts)
    ]
    [block] = blocks_of_lines(lines, 1, 595, 842)
    assert [(run.text, run.asset) for run in block.runs] == [
        ("Lek podaje się choremu zawsze do", "0"),
        ("ustnie, a ocena jest sercowo-", "1"),
        ("naczyniowa.", "2"),
    ]
