from resources.models.index import Document, PassageVector, StoredPage, StoredPassage
from resources.models.library import Material, Note
from resources.models.rooms import Membership, Role, Room

__all__ = [
    "Document",
    "Material",
    "Membership",
    "Note",
    "PassageVector",
    "Role",
    "Room",
    "StoredPage",
    "StoredPassage",
]
