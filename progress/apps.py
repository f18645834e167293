from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class ProgressConfig(AppConfig):
    name = "progress"

    def ready(self) -> None:
        autodiscover_modules("job_kinds")
