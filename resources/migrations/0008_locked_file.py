from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("resources", "0007_note_versions"),
    ]

    operations = [
        migrations.AddField(
            model_name="material",
            name="locked_file",
            field=models.FileField(blank=True, editable=False, upload_to=""),
        ),
    ]
