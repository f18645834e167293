"""Makes a page's text from the words that Tesseract found on it."""

import re
from itertools import groupby
from statistics import fmean, median

from resources.blocks.model import Page
from resources.extraction.ocr.tesseract import Scan, Word
from resources.extraction.pdf.assembly import blocks_of_lines
from resources.extraction.pdf.shapes import Line

# Tesseract's confidence, out of 100. It finds "words" in any picture, but doubts them.
_SURE, _DOUBTFUL = 75, 45
_MIN_SURE_WORDS = 2
# Its Polish alphabet lacks µ and °. Only misreadings that can mean nothing else are mended.
_MISREADINGS = [
    (re.compile(r"(?<=\d)( ?)(?:u|\|[iu])(?=(?:g|mol)\b)"), r"\1µ"),
    (re.compile(r"(?<=\d)( ?)[*?\"”“'](?=C\b)"), r"\1°"),
    (re.compile(r"(?<=[^\W\d_])\|"), "l"),
]


def text_from(scan: Scan, number: int) -> str:
    printed = [list(line) for _, line in groupby(scan.words, key=lambda word: word.line)]
    printed = [line for line in printed if _confidence(line) > _DOUBTFUL]
    kept = [word for line in printed for word in line]
    sure = sum(w.confidence > _SURE and sum(map(str.isalpha, w.text)) > 3 for w in kept)
    if sure < max(_MIN_SURE_WORDS, len(kept) / 10):
        return ""
    size = _height(kept)
    lines = [cell for line in printed for cell in _cells(line, size)]
    for line in lines:
        for misreading, meant in _MISREADINGS:
            line.text = misreading.sub(meant, line.text)
    return Page(blocks_of_lines(lines, number, scan.width, scan.height), number).text


def _confidence(words: list[Word]) -> float:
    return fmean([word.confidence for word in words], [len(word.text) for word in words])


def _height(words: list[Word]) -> float:
    """Near the font's size: the height of words with tall letters, which most long ones have."""
    heights = sorted(word.box.height for word in words)
    return max(1.0, heights[len(heights) * 3 // 4])


def _cells(words: list[Word], usual_size: float) -> list[Line]:
    # Heights are too rough to tell any but a much larger font from the usual one.
    own_size = min(_height(words), 1.3 * median(word.box.height for word in words))
    size = own_size if own_size > 1.3 * usual_size else usual_size
    baseline = median(word.box.top + word.box.height for word in words)
    cells: list[Line] = []
    for word in words:
        right = word.box.left + word.box.width
        if cells and word.box.left - cells[-1].right < 2.5 * size:
            cells[-1].text += f" {word.text}"
            cells[-1].right = right
        else:
            cells.append(Line(word.text, word.box.left, right, baseline, size))
    return cells
