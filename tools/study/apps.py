from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class StudyConfig(AppConfig):
    name = "tools.study"
    verbose_name = _("Study")

    def ready(self) -> None:
        import_module("tools.study.attempts")
        import_module("tools.study.editing")
        import_module("tools.study.review.holding")
        import_module("tools.study.review.intake")
