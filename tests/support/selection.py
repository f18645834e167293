"""A pytest plugin that sets the markers by which `make test` and CI choose tests."""

import pytest

from tests.support import needs

E2E = needs.ROOT / "tests" / "e2e"
SLOW_FIXTURES = {"libreoffice"}
DATABASE_FIXTURES = {"db", "transactional_db", "django_db_setup"}


def pytest_configure():
    # A module is imported whichever of its tests are chosen.
    needs.in_quick_suite = True


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        is_e2e, fixtures = item.path.is_relative_to(E2E), set(item.fixturenames)
        if is_e2e or fixtures & SLOW_FIXTURES:
            item.add_marker("slow")
        # Most browser tests are about the pages' scripts. The others carry the marker themselves.
        is_deployed = is_e2e and not item.path.is_relative_to(E2E / "browser")
        if is_deployed or fixtures & DATABASE_FIXTURES or item.get_closest_marker("django_db"):
            item.add_marker("database")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    needs.in_quick_suite = not item.get_closest_marker("slow")
