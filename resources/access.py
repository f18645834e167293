"""The only way from an outside id to a room, note, material or asset."""

from uuid import UUID

from django.db.models import Case, OuterRef, Q, QuerySet, Subquery, Value, When
from django.utils.translation import gettext as _

from resources.models import Asset, Material, Membership, Note, Role, Room
from wolfmed.accounts.models import User
from wolfmed.db.lookups import one_of
from wolfmed.errors import NotAllowed, NotFound

_RANK = {Role.READER: 0, Role.EDITOR: 1, Role.OWNER: 2}


def readable_rooms(user: User) -> QuerySet[Room]:
    """Returns the rooms that the user owns or has joined, as a query to filter by."""
    joined = Membership.objects.filter(user=user).values("room")
    return Room.objects.filter(Q(owner=user) | Q(pk__in=joined))


def readable_in(user: User, room: Room | None) -> Q:
    """Filters notes or materials to what the user can read, in one room or in all."""
    if room and room.owner_id == user.pk:
        return Q(room=room)
    return Q(room__in=readable_rooms(user)) & (Q(room=room) if room else Q())


def _with_roles(user: User) -> QuerySet[Room]:
    member_role = Membership.objects.filter(user=user, room=OuterRef("pk")).values("role")
    role = Case(When(owner=user, then=Value(Role.OWNER.value)), default=Subquery(member_role))
    return readable_rooms(user).annotate(role=role)  # type: ignore[no-redef]


def personal_room(user: User) -> Room:
    room, _created = Room.objects.get_or_create(owner=user, is_personal=True)
    room.role = Role.OWNER
    return room


def rooms_of(user: User) -> list[Room]:
    """Returns the student's rooms with their roles, the personal room first."""
    rooms = list(_with_roles(user).order_by("created_at"))
    personal = next((room for room in rooms if room.is_personal and room.owner_id == user.pk), None)
    return [personal or personal_room(user), *(room for room in rooms if room is not personal)]


def access_room(user: User, room_id: UUID | str, need: Role = Role.READER) -> Room:
    return require_role(user, one_of(Room.objects.all(), room_id), need)


def require_role(user: User, room: Room, need: Role = Role.READER) -> Room:
    """Sets the user's role on a room that was just loaded, or raises if it is less than `need`."""
    if room.owner_id == user.pk:
        room.role = Role.OWNER
    elif membership := Membership.objects.filter(user=user, room=room).first():
        room.role = Role(membership.role)
    else:
        raise NotFound
    if _RANK[room.role] < _RANK[need]:
        raise NotAllowed(
            _("Only the room's owner can do this.")
            if need == Role.OWNER
            else _("You can read this room, but not change it.")
        )
    return room


def access_note(user: User, note_id: UUID | str, need: Role = Role.READER) -> Note:
    note = one_of(Note.objects.select_related("room"), note_id)
    require_role(user, note.room, need)
    return note


def access_material(user: User, material_id: UUID | str, need: Role = Role.READER) -> Material:
    material = one_of(Material.objects.select_related("room"), material_id)
    require_role(user, material.room, need)
    return material


def access_own_or_room_material(user: User, material_id: UUID | str, need: Role) -> Material:
    """Returns a material to download or delete, which its author may do with any role or none."""
    material = one_of(Material.objects.select_related("room"), material_id)
    if material.author_id != user.pk:
        require_role(user, material.room, need)
    return material


def materials_left_behind(user: User) -> QuerySet[Material]:
    """Returns the user's files in rooms that they have left or can only read."""
    edited = Membership.objects.filter(user=user, role=Role.EDITOR).values("room")
    own = Material.objects.filter(author=user).order_by("-created_at", "pk")
    return own.exclude(room__owner=user).exclude(room__in=edited)


def access_destination(user: User, item: Note | Material, room_id: UUID | str) -> Room:
    """Returns the room to move the item to. Only its author may take it out of its own room."""
    room = access_room(user, room_id, Role.EDITOR)
    if room.pk != item.room_id and item.author_id != user.pk:
        raise NotAllowed(_("Only the student who added this can move it. You can copy it."))
    return room


def access_asset(user: User, material_id: UUID | str, key: str) -> Asset:
    """Returns a material's picture. Its bytes are loaded when they are first used."""
    if asset := access_material(user, material_id).assets.defer("data").filter(key=key).first():
        return asset
    raise NotFound
