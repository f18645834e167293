"""`docs://name.md`: the Markdown files of the course folder, which everyone can read."""

import re
import zlib
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from resources.extraction.markdown.lines import page_from_markdown
from resources.extraction.result import Extraction
from resources.models import Room
from resources.schemes.base import Resource, Scheme
from resources.schemes.previews import preview_of
from wolfmed.accounts.models import User
from wolfmed.errors import NotFound
from wolfmed.text import storable

SAMPLES_DIR = Path(__file__).resolve().parents[1] / "course_docs"
_TITLE = re.compile(r"\A\s*# +(.+)")


def _files() -> dict[str, Path]:
    # Names are looked up here and never joined to a path, so none can leave the folder.
    paths = sorted(Path(settings.WOLFMED_DOCS_DIR).glob("*.md"))
    return {path.name: path for path in paths if path.is_file() and not path.is_symlink()}


def _text(path: Path) -> str:
    return storable(path.read_text(encoding="utf-8-sig", errors="replace"))


@lru_cache(maxsize=4096)
def _describe(path: Path, modified: float) -> Resource:
    text = _text(path)
    heading = _TITLE.match(text)
    when = datetime.fromtimestamp(modified, UTC)
    return Resource(
        uri=f"docs://{path.name}",
        type=CourseDocs.type,
        title=heading[1].strip() if heading else path.name,
        icon="book-open",
        preview=preview_of(text),
        version=zlib.crc32(text.encode()),
        room_id=None,
        created_at=when,
        updated_at=when,
        metadata={"fileName": path.name, "sample": path.resolve().parent == SAMPLES_DIR},
    )


class CourseDocs(Scheme):
    name = "docs"
    type = "doc"
    label = _("Course documents")

    def list(self, user: User | None, room: Room | None) -> list[Resource]:
        return [_describe(path, path.stat().st_mtime) for path in _files().values()]

    def get(self, user: User | None, identifier: str) -> Resource:
        path = self._path(identifier)
        return _describe(path, path.stat().st_mtime)

    def read(self, resource: Resource) -> Extraction:
        return Extraction([page_from_markdown(_text(self._path(resource.identifier)))])

    @staticmethod
    def _path(name: str) -> Path:
        if path := _files().get(name):
            return path
        raise NotFound
