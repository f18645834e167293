import pytest

from tests.support import deployment, needs
from tests.support.needs import ROOT
from tests.support.server import Server

PACKAGES = ("wolfmed", "progress", "resources", "tools", "rag")
MAX_MODULES = 12


def test_no_package_keeps_more_than_twelve_modules():
    sizes = {
        init.parent.relative_to(ROOT).as_posix(): len(list(init.parent.glob("*.py"))) - 1
        for package in PACKAGES
        for init in (ROOT / package).rglob("__init__.py")
        if init.parent.name != "migrations" and init.parts[-3:-1] != ("management", "commands")
    }
    assert sizes["resources/text"] > 0
    assert {name: size for name, size in sizes.items() if size > MAX_MODULES} == {}


@pytest.mark.parametrize("use", [Server, deployment.wolfmed, needs.shared_file, needs.program])
def test_a_quick_test_cannot_use_what_is_slow(use):
    arguments = [] if use is Server else ["help"]
    with pytest.raises(pytest.fail.Exception, match="Only a test under tests/e2e"):
        use(*arguments)
