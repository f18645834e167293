from importlib import import_module

from django.apps import AppConfig


class StudyConfig(AppConfig):
    name = "tools.study"

    def ready(self) -> None:
        import_module("tools.study.review.intake")
