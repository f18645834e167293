from dataclasses import asdict, dataclass
from typing import Any, Self

from django.core import signing
from django.urls import reverse
from django.utils.translation import gettext as _

from resources.passages import Passage
from wolfmed.errors import NotFound

_SALT = "citation"


@dataclass(frozen=True)
class Citation:
    """A quote and where it stood. It is complete in itself, so it outlives its source."""

    uri: str
    title: str
    page: int | None
    quote: str
    label: str = ""
    heading: str = ""
    # None when unknown, as for an imported question.
    version: int | None = None

    @classmethod
    def of(cls, passage: Passage, quote: str) -> Self:
        return cls(
            uri=passage.uri,
            title=passage.title,
            page=passage.page,
            quote=quote,
            label=passage.page_label,
            heading=passage.heading,
            version=passage.version,
        )

    @classmethod
    def from_token(cls, token: str) -> Self:
        try:
            return cls(**signing.Signer(salt=_SALT).unsign_object(token))
        except signing.BadSignature:
            raise NotFound from None

    def to_json(self) -> dict[str, Any]:
        """Returns the fields as JSON, which `Citation(**json)` reverses."""
        return asdict(self)

    @property
    def url(self) -> str:
        # Signed, so that nobody can craft a link that shows an invented quote as a source's.
        token = signing.Signer(salt=_SALT).sign_object(self.to_json(), compress=True)
        return reverse("citation", args=[token])

    @property
    def place(self) -> str:
        if self.page is None:
            return self.heading
        return _("p. %(page)s") % {"page": self.label or self.page}

    @property
    def where(self) -> str:
        return ", ".join(filter(None, (self.title, self.place)))
