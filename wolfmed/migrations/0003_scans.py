from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("wolfmed", "0002_daily_use"),
    ]

    operations = [
        migrations.AddField(
            model_name="dailyuse",
            name="scans",
            field=models.PositiveIntegerField(default=0, verbose_name="scanned pages and pictures"),
        ),
    ]
