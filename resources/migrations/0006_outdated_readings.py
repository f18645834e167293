from django.apps.registry import Apps
from django.db import migrations

from resources.schemes.previews import preview_of


def mark_outdated(apps: Apps, schema_editor: object) -> None:
    """Has files read again, and mends the previews of notes, which lost signs such as 3*500mg's."""
    apps.get_model("resources", "Material").objects.update(reading_format=0)
    notes = apps.get_model("resources", "Note").objects
    for pk in list(notes.values_list("pk", flat=True)):
        note = notes.filter(pk=pk)
        note.update(preview=preview_of(note.values_list("content", flat=True).get()))


class Migration(migrations.Migration):
    dependencies = [
        ("resources", "0005_rereading"),
    ]

    operations = [
        migrations.RunPython(mark_outdated, migrations.RunPython.noop),
    ]
