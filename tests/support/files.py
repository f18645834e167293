"""Small files of each kind, built in memory."""

import io
import textwrap
from typing import NamedTuple

import docx
import pptx
import pypdfium2
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import ContentStream, NameObject, read_object

PAGE_WIDTH, PAGE_HEIGHT = 595, 842


class Text(NamedTuple):
    """Text drawn with its baseline `y` points below the top. With no `x`, it follows the last."""

    text: str
    x: float | None = None
    y: float = 0
    size: float = 11
    bold: bool = False
    rise: float = 0


def make_pdf(pages: list[str], *, password=None, outline=()) -> bytes:
    """Each line of a page is a paragraph, or a heading after `# `. An empty page is blank."""
    return draw_pdf([_typeset(page) for page in pages], password=password, outline=outline)


def draw_pdf(pages: list[list[Text]], *, password=None, outline=()) -> bytes:
    """`outline` holds (title, page number) pairs."""
    writer = PdfWriter()
    for texts in pages:
        page = writer.add_blank_page(PAGE_WIDTH, PAGE_HEIGHT)
        extra = sorted({letter for text in texts for letter in text.text if ord(letter) > 126})
        codes = {ord(letter): 128 + index for index, letter in enumerate(extra)}
        names = " ".join(f"/uni{ord(letter):04X}" for letter in extra)
        # Where it is installed, this font draws Polish letters; the text is right without it.
        fonts = " ".join(
            f"/F{index} << /Type /Font /Subtype /Type1 /BaseFont /{name} "
            f"/Encoding << /BaseEncoding /WinAnsiEncoding /Differences [128 {names}] >> >>"
            for index, name in enumerate(["LiberationSans", "LiberationSans-Bold"])
        )
        resources = io.BytesIO(f"<< /Font << {fonts} >> >>".encode())
        page[NameObject("/Resources")] = read_object(resources, writer)
        content = ContentStream(None, writer)
        content.set_data(f"BT {' '.join(_show(text, codes) for text in texts)} ET".encode())
        page.replace_contents(content)
    for title, number in outline:
        writer.add_outline_item(title=title, page_number=number - 1)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    return _saved(writer.write)


def make_image(text="", *, image_format="PNG", **options) -> bytes:
    """A photo of a page with this text."""
    return _saved(lambda file: page_picture(text).save(file, image_format, **options))


def make_scanned_pdf(pages: list[str]) -> bytes:
    """Pictures of pages, with no text layer."""
    first, *rest = [page_picture(page) for page in pages]
    return _saved(
        lambda file: first.save(file, "PDF", save_all=True, append_images=rest, resolution=144)
    )


def page_picture(text) -> Image.Image:
    with pypdfium2.PdfDocument(make_pdf([text])) as document:
        return document[0].render(scale=2).to_pil().convert("RGB")


def make_docx(blocks: list) -> bytes:
    """A block is a paragraph, `# ` and a heading, `- ` and an item, or a list of table rows."""
    document = docx.Document()
    for block in blocks:
        if not isinstance(block, str):
            table = document.add_table(0, len(block[0]))
            for row in block:
                for cell, text in zip(table.add_row().cells, row, strict=True):
                    cell.text = text
        elif block.startswith("#"):
            marks, title = block.split(" ", 1)
            document.add_heading(title, len(marks))
        elif block.startswith("- "):
            document.add_paragraph(block[2:], style="List Bullet")
        else:
            document.add_paragraph(block)
    return _saved(document.save)


def make_pptx(slides: list[tuple]) -> bytes:
    """A slide is (title, body) or (title, body, speaker's notes)."""
    presentation = pptx.Presentation()
    for title, body, *notes in slides:
        slide = presentation.slides.add_slide(presentation.slide_layouts[1])
        slide.shapes.title.text = title
        slide.placeholders[1].text = body
        if notes:
            slide.notes_slide.notes_text_frame.text = notes[0]
    return _saved(presentation.save)


def _typeset(page):
    texts, y = [], 120.0
    paragraphs = [line for line in page.splitlines() if line.strip()]
    # Long text is set smaller, so that it stays on its page.
    size = 11.0
    while sum(len(line) * size // 900 + 2 for line in paragraphs) * size * 1.3 > 620:
        size *= 0.9
    for paragraph in paragraphs:
        is_heading = paragraph.startswith("#")
        own_size = size * 1.5 if is_heading else size
        for line in textwrap.wrap(paragraph.lstrip("# "), int(900 / own_size)):
            texts.append(Text(line, 60, y, own_size, is_heading))
            y += own_size * 1.3
        y += size
    return texts


def _show(text, codes):
    place = "" if text.x is None else f"1 0 0 1 {text.x} {PAGE_HEIGHT - text.y:.2f} Tm"
    data = text.text.translate(codes).encode("latin-1").hex()
    return f"/F{int(text.bold)} {text.size:.2f} Tf {text.rise} Ts {place} <{data}> Tj"


def _saved(save):
    buffer = io.BytesIO()
    save(buffer)
    return buffer.getvalue()
