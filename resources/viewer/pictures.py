"""A PDF's page or a photo as an image, and where a quote stands on it. Both are cached."""

import hashlib
import io
import threading
from contextlib import suppress

from django.core.cache import cache
from django.core.files.storage import default_storage

from resources.extraction.kinds import FileKind
from resources.extraction.rendering.pages import Box, locate_quote, render_page
from resources.library.materials.storage import delete_page_images, local_copy, pages_folder, store
from resources.models import Material
from wolfmed.db.connections import lend_connection
from wolfmed.errors import DiskFull, NotFound

# Sharp in the panel at the highest zoom.
PAGE_WIDTH = 1600
_SECONDS_TO_KEEP_BOXES = 7 * 24 * 3600
# Each takes a copy of the file and a child process.
_render_slots = threading.BoundedSemaphore(16)


def has_pictures(material: Material) -> bool:
    return material.kind in (FileKind.PDF, FileKind.IMAGE) and bool(material.page_count)


def page_image(material: Material, number: int) -> bytes:
    if not has_pictures(material) or not 1 <= number <= (material.page_count or 0):
        raise NotFound
    name = f"{pages_folder(material.pk)}/{number}.webp"
    lend_connection()
    with suppress(FileNotFoundError), default_storage.open(name) as file:
        image: bytes = file.read()
        if _is_whole(image):
            return image
    with _render_slots, local_copy(material) as path:
        image = render_page(path, FileKind(material.kind), number, width=PAGE_WIDTH)
    with suppress(DiskFull):
        default_storage.delete(name)
        store(name, io.BytesIO(image))
    if not Material.objects.filter(pk=material.pk).exists():
        delete_page_images(material.pk)
    return image


def quote_boxes(material: Material, number: int, quote: str) -> list[Box]:
    key = f"boxes:{material.pk}:{number}:{hashlib.sha256(quote.encode()).hexdigest()}"
    boxes: list[Box] | None = None
    # A citation must open even while the cache is down.
    with suppress(Exception):
        boxes = cache.get(key)
    if boxes is None:
        lend_connection()
        with _render_slots, local_copy(material) as path:
            boxes = locate_quote(path, FileKind(material.kind), number, quote)
        with suppress(Exception):
            cache.set(key, boxes, _SECONDS_TO_KEEP_BOXES)
    return boxes


def _is_whole(webp: bytes) -> bool:
    """Returns whether the image is as long as its header says: it may be half written."""
    return len(webp) == int.from_bytes(webp[4:8], "little") + 8
