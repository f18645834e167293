"""Small pictures of text, which the OCR engine reads quickly."""

import io

from PIL import Image, ImageDraw, ImageFont


def draw_text(text, font_file="LiberationSans-Regular.ttf"):
    """Draws black lines on white. A tab moves on to the next column."""
    font = ImageFont.truetype(font_file, 22)
    rows = [line.split("\t") for line in text.split("\n")]
    column = round(max(font.getlength(cell) for row in rows for cell in row)) + 60
    image = Image.new("RGB", (column * max(map(len, rows)), 36 * len(rows) + 40), "white")
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            ImageDraw.Draw(image).text((30 + across * column, 24 + down * 36), cell, "black", font)
    return image


def saved(image, image_format="PNG", **options):
    image.save(file := io.BytesIO(), image_format, **options)
    return file.getvalue()


def make_scan(text, image_format="PNG"):
    return saved(draw_text(text), image_format)
