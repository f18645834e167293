"""Photos and PDF pages as images."""

import io
from collections.abc import Iterator

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from resources.extraction.faults import Cause, Fault
from resources.extraction.pdf.files import open_page

# The long side of A4 at 300 dots an inch, which suits Tesseract.
_OCR_SIDE = 3500
_MODEL_SIDE = 2400
_MAX_SIDE = 6000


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
    yield _encode(image, "WEBP", quality=85, method=1)


def for_tesseract(path: str, is_pdf: bool, number: int) -> Iterator[bytes]:
    if is_pdf:
        page = open_page(path, number)
        image = page.render(scale=_OCR_SIDE / max(page.get_size()), grayscale=True).to_pil()
    else:
        image = _evenly_lit(_photo(path, number, side=_OCR_SIDE).convert("L"))
    yield _encode(image.convert("L"), "PPM")


def for_model(path: str) -> Iterator[bytes]:
    """Encoded afresh, so the place where the photo was taken is not sent with it."""
    yield _encode(_photo(path, 1, side=_MODEL_SIDE), "JPEG", quality=88)


def _photo(path: str, number: int, *, side: int) -> Image.Image:
    """Upright, on white, and no longer than `side`."""
    if number != 1:
        raise Fault(Cause.NO_SUCH_PAGE)
    try:
        image = Image.open(path, formats=["JPEG", "PNG", "WEBP"])
    except Image.DecompressionBombError:
        raise Fault(Cause.TOO_MANY_PIXELS) from None
    image.draft("RGB", (side, side))
    upright = ImageOps.exif_transpose(image).convert("RGBA")
    upright.thumbnail((side, side))
    paper = Image.new("RGB", upright.size, "white")
    paper.paste(upright, mask=upright)
    return paper


def _evenly_lit(image: Image.Image) -> Image.Image:
    """Tesseract takes one threshold for the whole page, and would lose the text in a shadow."""
    small = image.resize((96, 96), Image.Resampling.BOX)
    if ImageStat.Stat(small).median[0] < 70:  # Light text on a dark slide.
        return image
    paper = small.filter(ImageFilter.MaxFilter(3)).resize(image.size, Image.Resampling.BILINEAR)
    return ImageOps.invert(ImageChops.subtract(paper, image))


def _encode(image: Image.Image, image_format: str, **options: int) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, image_format, **options)
    return buffer.getvalue()
