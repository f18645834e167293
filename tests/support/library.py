"""Notes and files that are ready to use."""

import io

from resources.library.materials.uploads import add_material
from resources.library.notes import create_note
from resources.registry import access_resource


def add_note(user, room, title, text):
    return access_resource(user, create_note(user=user, room=room, title=title, content=text).uri)


def add_file(user, room, name, data):
    file = io.BytesIO(data.encode() if isinstance(data, str) else data)
    material = add_material(user=user, room=room, name=name, file=file, inline=True)
    return access_resource(user, material.uri)
