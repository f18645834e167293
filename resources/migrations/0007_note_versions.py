import uuid
from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def measure_notes(apps: Any, schema_editor: Any) -> None:
    notes = apps.get_model("resources", "Note").objects
    for key in list(notes.values_list("pk", flat=True)):
        note = notes.filter(pk=key)
        note.update(size=len(note.values_list("content", flat=True).get().encode()))


class Migration(migrations.Migration):
    dependencies = [
        ("resources", "0006_outdated_readings"),
    ]

    operations = [
        migrations.AddField(
            model_name="note",
            name="size",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.RunPython(measure_notes, migrations.RunPython.noop),
        migrations.CreateModel(
            name="NoteVersion",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("title", models.CharField(max_length=255)),
                ("preview", models.CharField(blank=True, max_length=200)),
                ("content", models.TextField(blank=True)),
                ("size", models.PositiveIntegerField()),
                ("saved_at", models.DateTimeField()),
                (
                    "note",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="earlier_versions",
                        to="resources.note",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="resources.room",
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
            },
        ),
    ]
