"""What a reader meets beside the text: pictures, and things that it cannot read."""

import io
import re
from collections.abc import Iterator

from PIL import Image

from resources.blocks.model import Block, Kind, Page
from resources.blocks.runs import plain
from resources.extraction.repair import one_line
from resources.extraction.result import Omission, Omitted, Picture

Read = Iterator[Page | Picture | Omission]
# The fractions that are cut from the left, top, right and bottom.
Crop = tuple[float, ...]

_FORMATS = ["PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP"]
# Alternative text that nobody wrote: Office's guess at the picture, a file's name or an address.
_NO_CAPTION = re.compile(
    r"wygenerowan\w+ (?:automatycznie|przez)|automatically generated|AI-generated"
    r"|^(?:Znalezione obrazy|Podobny obraz|Image result|Obraz zawierający)"
    r"|\.(?:png|jpe?g|gif|bmp|tiff?|webp|[ew]mf|svg)$|^(?:\w+://|[a-z]:\\)|^\S*[\d_]\S*$",
    re.IGNORECASE,
)


class Findings:
    def __init__(self) -> None:
        # The page that is being read.
        self.page: int | None = None
        self._tables = 0
        self._seen: set[str | Omission] = set()
        self._waiting: list[Picture | Omission] = []

    def next_table(self) -> int:
        self._tables += 1
        return self._tables

    def omit(self, kind: Omitted) -> None:
        omission = Omission(kind, self.page)
        self._keep(omission, omission)

    def figure(self, data: bytes | None, alternative: str = "", crop: Crop = ()) -> list[Block]:
        """Returns the block of a picture. One that cannot be opened leaves only its description."""
        caption = one_line(alternative)
        runs = () if _NO_CAPTION.search(caption) else plain(caption)
        try:
            picture = Picture(_visible_part(data or b"", crop))
        except (OSError, ValueError, Image.DecompressionBombError):
            self.omit(Omitted.PICTURE)
            return [Block(Kind.FIGURE, runs)] if runs else []
        key = picture.key
        self._keep(key, picture)
        return [Block(Kind.FIGURE, runs, asset=key)]

    def take(self) -> list[Picture | Omission]:
        """Returns what was found since the last call."""
        taken, self._waiting = self._waiting, []
        return taken

    def _keep(self, key: str | Omission, found: Picture | Omission) -> None:
        if key not in self._seen:
            self._seen.add(key)
            self._waiting.append(found)


def _visible_part(data: bytes, crop: Crop) -> bytes:
    """Returns the picture without what is cropped away, whose text must not be read."""
    image = Image.open(io.BytesIO(data), formats=_FORMATS)
    if not any(side > 0.01 for side in crop):
        return data
    left, top, right, bottom = (max(side, 0) for side in crop)
    width, height = image.size
    part = image.crop((left * width, top * height, (1 - right) * width, (1 - bottom) * height))
    buffer = io.BytesIO()
    if image.format == "JPEG":
        part.save(buffer, "JPEG", quality=92)
    else:
        part.convert("RGBA").save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()
