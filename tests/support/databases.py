"""A pytest plugin that makes the test database quick to set up and to empty."""

import hashlib
import os
import shutil

import django
import pytest
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import flush
from django.db import connection

from tests.support.needs import ROOT

# Only `migrate` writes these, and making their rows again is most of what a flush costs.
KEPT_TABLES = {"auth_permission", "django_content_type"}


@pytest.fixture(scope="session")
def django_db_setup(request, django_test_environment, django_db_blocker):
    """SQLite's file, in the suite's own data folder, is copied from the last run that migrated."""
    if settings.EMBEDDED:
        with django_db_blocker.unblock():
            _copy_or_migrate(request.config.cache.mkdir("migrated") / _migrations_digest())
    else:
        request.getfixturevalue("django_db_setup")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flush, "sql_flush", _sql_flush)
        patch.setattr(flush, "emit_post_migrate_signal", lambda *arguments: None)
        yield


def _migrations_digest():
    paths = [*ROOT.glob("[!.]*/**/migrations/*.py"), ROOT / "constraints.txt"]
    digest = hashlib.sha256(f"{django.__version__} {settings.INSTALLED_APPS}".encode())
    for path in sorted(paths):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


def _copy_or_migrate(kept):
    if kept.exists():
        shutil.copy(kept, connection.settings_dict["NAME"])
        return
    call_command("migrate", verbosity=0, skip_checks=True)
    # Renamed into place, as another worker may be about to copy it.
    draft = kept.with_suffix(f".{os.getpid()}")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(draft)])
    draft.replace(kept)


def _sql_flush(style, connection, **options):
    tables = connection.introspection.django_table_names(only_existing=True, include_views=False)
    return connection.ops.sql_flush(style, sorted(set(tables) - KEPT_TABLES), **options)
