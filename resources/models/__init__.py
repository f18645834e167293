from resources.models.index import Document, StoredPage, StoredPassage
from resources.models.library import Material, Note
from resources.models.rooms import Membership, Role, Room

__all__ = [
    "Document",
    "Material",
    "Membership",
    "Note",
    "Role",
    "Room",
    "StoredPage",
    "StoredPassage",
]
