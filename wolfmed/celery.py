import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wolfmed.settings")

app = Celery("wolfmed")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The current app is per thread; without a default, pool threads would never run our tasks.
app.set_default()
