"""Reads 300 generated lines with doses, blurred, tilted and at 90 to 200 dots an inch.

python -m tests.benchmarks.scans [--lines N] [--seed N] [--font FILE ...]
"""

import argparse
import io
import random
import re
import sys
import time
from collections import Counter
from itertools import cycle
from unicodedata import normalize

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from rapidfuzz.distance import Levenshtein

from resources.blocks.model import Style
from resources.extraction.ocr.reader import read_image

MAX_WRONG, MAX_UNSURE = 0.01, 0.20
LINES_A_PAGE = 6
FONTS = ["LiberationSerif-Regular.ttf", "LiberationSans-Regular.ttf", "DejaVuSans.ttf"]
DRUGS = ["Adrenalina", "Fentanyl", "Digoksyna", "Morfina", "Heparyna", "Bisoprolol", "Ibuprofen"]
# The letters in braces name a kind of quantity.
SENTENCES = [
    "{drug}: podać {dose} dożylnie.",
    "{drug} u dorosłych {dose}, u dzieci {by_weight}.",
    "Dawka początkowa wynosi {dose} na dobę.",
    "Zwykła dawka to {range} doustnie.",
    "{drug} we wlewie ciągłym {rate}.",
    "Chory przyjmuje {part} tabletki, czyli {dose}.",
    "Rozcieńczyć {dose} w {volume} płynu.",
    "Odstawić, gdy stężenie {limit}.",
    "{drug} {times} po posiłku.",
    "Płytki {count}, podać {dose}.",
    "Roztwór {share}, najwyżej {volume}.",
    "Gorączka {fever}: {by_weight} doodbytniczo.",
]


def make_quantity(kind, chance):
    def number():
        whole = chance.choice([1, 2, 4, 5, 8, 10, 15, 25, 40, 75, 100, 105, 250, 500, 1000])
        decimal = f"{chance.randint(0, 12)},{chance.choice([1, 2, 25, 3, 4, 5, 5, 6, 75, 8, 125])}"
        return chance.choice([str(whole), decimal, str(chance.randint(1, 999))])

    mass = chance.choice(["mg", "mg", "µg", "g"])
    level = chance.choice(["mmol/l", "mg/dl", "ng/ml"])
    low = chance.randint(1, 40)
    return {
        "dose": f"{number()} {chance.choice([mass, mass, mass, 'j.m', 'mmol'])}",
        "by_weight": f"{number()} {mass}/kg",
        "range": f"{low},5–{low + chance.randint(1, 30)} {mass}",
        "rate": f"{number()} {chance.choice(['µg/kg/min', 'ml/h', 'mg/h'])}",
        "part": chance.choice(["½", "¼", "¾", "1½", "1/2"]),
        "volume": f"{number()} ml",
        "limit": f"{chance.choice('<>≤≥')} {number()} {level}",
        "times": f"{chance.randint(2, 4)} × {number()} {mass}",
        "count": f"{low * 10} × 10{chance.choice('³⁶⁹')}/l",
        "share": f"{chance.choice(['0,9', '0,45', '5', '10', '8,4'])}%",
        "fever": f"{chance.choice('>≥')} {chance.randint(37, 40)},{chance.randint(0, 9)}°C",
    }[kind]


def make_text(chance):
    """Returns a page's text and the span of each quantity in it."""
    text, spans = "", []
    for sentence in chance.sample(SENTENCES, LINES_A_PAGE):
        for index, piece in enumerate(re.split("[{}]", sentence)):
            if index % 2 and piece == "drug":
                piece = chance.choice(DRUGS)
            elif index % 2:
                piece = make_quantity(piece, chance)
                spans.append((len(text), len(text) + len(piece)))
            text += piece
        text += "\n"
    return text, spans


def photograph(text, font, dpi, chance):
    """Prints the text at 10 to 12 points, then tilts, blurs, samples and compresses it."""
    face = ImageFont.truetype(font, round(chance.uniform(10, 12) * 400 / 72))
    if any(bytes(face.getmask(sign)) == bytes(face.getmask("\uffff")) for sign in "≤≥µ¾×ł"):
        sys.exit(f"{font} lacks a sign that the lines need.")
    width = max(round(face.getlength(line)) for line in text.splitlines()) + 200
    page = Image.new("L", (width, round(face.size * 1.4 * LINES_A_PAGE) + 160), 240)
    for index, line in enumerate(text.splitlines()):
        x, y = 100, 80 + index * face.size * 1.4
        # A power is set as word processors set it, in small digits, since few fonts have ⁹.
        for is_power, piece in zip(cycle([False, True]), re.split("([³⁶⁹])", line), strict=False):
            own = face.font_variant(size=face.size * 0.65) if is_power else face
            piece = normalize("NFKC", piece) if is_power else piece
            ImageDraw.Draw(page).text((x, y - is_power * face.size * 0.05), piece, 30, own)
            x += own.getlength(piece)
    page = page.rotate(chance.uniform(-3, 3), Image.Resampling.BICUBIC, True, fillcolor=240)
    page = page.resize([side * dpi // 400 for side in page.size], Image.Resampling.BOX)
    page = page.filter(ImageFilter.GaussianBlur(chance.uniform(0.3, 1.0)))
    noise = np.random.default_rng(chance.getrandbits(32)).normal(0, 4, page.size[::-1])
    file = io.BytesIO()
    noisy = Image.fromarray((np.asarray(page) + noise).clip(0, 255).astype(np.uint8))
    noisy.save(file, "JPEG", quality=75)
    return Image.open(file).convert("RGB")


def judge(text, spans, runs):
    """Yields each quantity's verdict, what was printed and what was read. A lost one is wrong."""
    read = "".join(run for run, _is_unsure in runs)
    marked = [is_unsure for run, is_unsure in runs for _character in run]
    places = {len(text): len(read)}
    for _tag, start, end, new_start, new_end in Levenshtein.opcodes(text, read):
        places |= {n: min(new_start + n - start, new_end) for n in range(start, end)}
    for start, end in spans:
        # With the neighbouring characters, so that an added digit counts.
        left, right = places[start - 1] + 1 if start else 0, places[end]
        if plain(read[left:right]) == plain(text[start:end]) and not any(marked[left:right]):
            verdict = "right"
        else:
            verdict = "unsure" if any(marked[left:right]) else "wrong"
        yield verdict, text[start:end], read[left:right]


def plain(quantity):
    """Leaves out the differences of spelling that keep a value."""
    spelt = quantity.strip(" .,").translate(str.maketrans(".–—xL", ",--×l"))
    return re.sub(r"(?<!\d) | (?!\d)", "", spelt).replace("1/2", "½")


def read(image):
    *_pictures, page = read_image(image, 1)
    return [
        piece
        for block in page.blocks
        for runs in (block.runs, *(cell.runs for cell in block.cells))
        if runs
        for piece in (*((run.text, Style.UNSURE in run.style) for run in runs), ("\n", False))
    ]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--lines", type=int, default=300)
    parser.add_argument("--seed", type=int, default=3)
    parser.add_argument("--font", nargs="+", default=FONTS)
    options = parser.parse_args()
    chance, counts = random.Random(options.seed), Counter()
    for page in range(options.lines // LINES_A_PAGE):
        font, dpi = options.font[page % len(options.font)], chance.randint(90, 200)
        text, spans = make_text(chance)
        for verdict, printed, found in judge(
            text, spans, read(photograph(text, font, dpi, chance))
        ):
            counts[verdict] += 1
            if verdict != "right":
                print(
                    f"{verdict:7} page {page + 1}, {dpi} dpi: {printed!r} as {found!r}", flush=True
                )
    total = counts.total()
    for verdict in ("right", "unsure", "wrong"):
        print(f"{verdict:7} {counts[verdict]:4} of {total} ({counts[verdict] / total:.1%})")
    print(f"{time.process_time():.0f} s of CPU time")
    sys.exit(counts["wrong"] > MAX_WRONG * total or counts["unsure"] > MAX_UNSURE * total)


if __name__ == "__main__":
    main()
