from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("study", "0003_held_items")]

    operations = [
        migrations.AddField(name, "new_subject", models.TextField(blank=True, editable=False))
        for name in ("card", "question")
    ]
