"""Word and PowerPoint files as LibreOffice draws them. The PDF is made once, and cached."""

import io
import json
import logging
import re
import shutil
import threading
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

from django.conf import settings
from django.core.cache import cache
from django.core.files.storage import default_storage
from django.db import connection
from rapidfuzz import fuzz, process

from resources.extraction.conversion import converted
from resources.extraction.kinds import CONVERTED_TO, FileKind, libreoffice
from resources.library.materials.storage import delete_page_images, local_copy, pages_folder, store
from resources.models import Material
from resources.text.lists import PATH_SEPARATOR
from wolfmed.db.connections import lend_connection
from wolfmed.errors import NotFound, UserError

logger = logging.getLogger(__name__)

# After that the text is shown, while the drawing goes on for the next click.
MAX_WAIT_SECONDS = 15
_SECONDS_BEFORE_RETRY = 3600
_MIN_LIKENESS = 85
_DRAWN_KINDS = {FileKind.DOCX, FileKind.PPTX, *CONVERTED_TO}
_slots = threading.BoundedSemaphore(2)
_lock = threading.Lock()
_drawing: dict[UUID, threading.Thread] = {}


def can_be_drawn(material: Material) -> bool:
    is_ready = material.status == Material.Status.READY
    return material.kind in _DRAWN_KINDS and is_ready and bool(libreoffice())


def drawn_pages(material: Material) -> list[str]:
    """Returns the words on each drawn page, or nothing while there is no drawing to show."""
    if not can_be_drawn(material):
        return []
    lend_connection()
    if (pages := _stored_pages(material)) is None:
        with _lock:
            if (thread := _drawing.get(material.pk)) is None:
                thread = threading.Thread(target=_draw_once, args=(material,), daemon=True)
                _drawing[material.pk] = thread
                thread.start()
        thread.join(MAX_WAIT_SECONDS)
        pages = _stored_pages(material) or []
    # A slide must never open as another slide's picture.
    return pages if material.page_count in (None, len(pages)) else []


@contextmanager
def drawn_copy(material: Material) -> Iterator[Path]:
    """Gives the cached PDF in a scratch folder of its own."""
    with TemporaryDirectory(prefix="wolfmed-") as folder:
        path = Path(folder) / "drawn.pdf"
        try:
            with default_storage.open(_name(material, "pdf")) as source, path.open("wb") as copy:
                shutil.copyfileobj(source, copy)
        except FileNotFoundError:
            default_storage.delete(_name(material, "json"))
            raise NotFound from None
        yield path


def page_of_quote(pages: list[str], quote: str, heading: str) -> int | None:
    """Returns the page that shows the quote. Of several, it is the nearest below its heading."""
    folded, wanted = [_fold(page) for page in pages], _fold(quote)
    whole, title = "".join(folded), _fold(heading.rpartition(PATH_SEPARATOR)[2])
    if not wanted:
        return None
    if starts := [found.start() for found in re.finditer(re.escape(wanted), whole)]:
        titles = [-len(whole), *(f.start() for f in re.finditer(re.escape(title or " "), whole))]
        start = min(starts, key=lambda at: at - titles[bisect(titles, at) - 1])
        return bisect(list(accumulate(map(len, folded))), start) + 1
    # Symbols, footnote signs and struck words are drawn differently from how they are quoted.
    long_enough = {at: page for at, page in enumerate(folded, start=1) if len(page) >= len(wanted)}
    best = process.extractOne(
        wanted, long_enough, scorer=fuzz.partial_ratio, score_cutoff=_MIN_LIKENESS
    )
    return best[2] if best else None


def is_repeated(quote: str, page: str) -> bool:
    return _fold(page).count(_fold(quote)) > 1


def _stored_pages(material: Material) -> list[str] | None:
    # The words are written after the PDF, so whole ones show that it is whole too.
    with (
        suppress(FileNotFoundError, ValueError),
        default_storage.open(_name(material, "json")) as file,
    ):
        return list(json.load(file))
    return None


def _draw_once(material: Material) -> None:
    failed = f"not-drawn:{material.pk}"
    try:
        with _slots:
            if not cache.get(failed) and _stored_pages(material) is None:
                _draw(material)
    except UserError as error:
        logger.info("A file could not be drawn: %s", error)
        cache.set(failed, True, _SECONDS_BEFORE_RETRY)
    finally:
        del _drawing[material.pk]
        connection.close()


def _draw(material: Material) -> None:
    with (
        local_copy(material) as path,
        converted(path, FileKind(material.kind), FileKind.PDF) as (pdf, children),
        pdf.open("rb") as drawing,
    ):
        limit = settings.WOLFMED_MAX_FILE_PAGES
        children.start("formats.libreoffice.drawn:page_texts", path=pdf, max_pages=limit)
        words = io.BytesIO(json.dumps(list(children)).encode())
        for suffix, file in (("pdf", drawing), ("json", words)):
            default_storage.delete(_name(material, suffix))
            store(_name(material, suffix), file)
    if not Material.objects.filter(pk=material.pk).exists():
        delete_page_images(material.pk)


def _name(material: Material, suffix: str) -> str:
    return f"{pages_folder(material.pk)}/drawn.{suffix}"


def _fold(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()
