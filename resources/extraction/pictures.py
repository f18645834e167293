"""Photos and PDF pages as images."""

import io
from collections.abc import Iterator

from pi_heif import register_heif_opener
from PIL import Image, ImageOps

from resources.extraction.faults import Cause, Fault
from resources.extraction.pdf.files import open_page

# The long side of A4 at 240 dots an inch.
_OCR_SIDE = 2800
_MAX_SIDE = 6000
# Photos, and the pictures that documents hold.
_FORMATS = ["JPEG", "PNG", "WEBP", "HEIF", "GIF", "BMP", "TIFF"]

register_heif_opener(thumbnails=False, decode_threads=1)


def check(path: str) -> Iterator[None]:
    _photo(path, 1, side=256)
    yield None


def for_viewer(path: str, is_pdf: bool, number: int, width: int) -> Iterator[bytes]:
    width = max(1, min(width, _MAX_SIDE))
    if is_pdf:
        page = open_page(path, number)
        scale = min(width / page.get_width(), _MAX_SIDE / page.get_height())
        # The size is rounded up, so a hair less gives the exact width.
        image = page.render(scale=scale * (1 - 1e-9)).to_pil()
    else:
        image = _photo(path, number, side=_MAX_SIDE)
        image.thumbnail((width, _MAX_SIDE))
    yield encode(image, "WEBP", quality=85, method=1)


def for_reading(path: str, is_pdf: bool, number: int) -> Image.Image:
    """Returns a page or a picture at the size at which its text is read."""
    if not is_pdf:
        return _photo(path, number, side=_OCR_SIDE)
    page = open_page(path, number)
    image: Image.Image = page.render(scale=_OCR_SIDE / max(page.get_size())).to_pil()
    return image.convert("RGB")


def _photo(path: str, number: int, *, side: int) -> Image.Image:
    """Upright, on white, and no longer than `side`."""
    if number != 1:
        raise Fault(Cause.NO_SUCH_PAGE)
    try:
        image = Image.open(path, formats=_FORMATS)
    except Image.DecompressionBombError:
        raise Fault(Cause.TOO_MANY_PIXELS) from None
    image.draft("RGB", (side, side))
    upright = ImageOps.exif_transpose(image).convert("RGBA")
    upright.thumbnail((side, side))
    paper = Image.new("RGB", upright.size, "white")
    paper.paste(upright, mask=upright)
    return paper


def encode(image: Image.Image, image_format: str, **options: int) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, image_format, **options)
    return buffer.getvalue()
