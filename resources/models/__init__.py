from resources.models.index import Document
from resources.models.library import Material, Note
from resources.models.rooms import Membership, Role, Room

__all__ = ["Document", "Material", "Membership", "Note", "Role", "Room"]
