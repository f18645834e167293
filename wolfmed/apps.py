from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps

from wolfmed.scratch import use_scratch_folder


class WolfmedConfig(AppConfig):
    name = "wolfmed"
    default = True

    def ready(self) -> None:
        use_scratch_folder()


class AdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "wolfmed.web.admin_site.AdminSite"
