"""Installs the package both ways and uses it away from the checkout. `make check-package`.

Dependencies are not installed again, and the suite does not collect this, as once is enough.
"""

import gettext
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.deployment.support import Student
from tests.support.files import make_pdf
from tests.support.needs import ROOT

PACKAGES = ("wolfmed", "progress", "resources", "tools", "rag")
ASSETS = ("templates", "static")


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def pip(command, *arguments):
    run(sys.executable, "-m", "pip", command, "-q", "--no-deps", "--no-build-isolation", *arguments)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as one commit, with the names of its files."""
    path = tmp_path_factory.mktemp("repository")
    run("git", "init", "--quiet", path)
    git = ("git", f"--git-dir={path}/.git", f"--work-tree={ROOT}", "-C", ROOT)
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "All")
    return SimpleNamespace(url=f"git+{path.as_uri()}", files=run(*git, "ls-files").splitlines())


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    source = repository.url
    if request.param == "wheel":
        pip("wheel", "--wheel-dir", folder, ROOT)
        (source,) = folder.glob("*.whl")
    pip("install", "--no-compile", "--target", folder / "site", source)
    return folder / "site"


@pytest.fixture
def visitor(installed, tmp_path):
    environment = {"PATH": os.environ["PATH"], "HOME": tmp_path, "PYTHONPATH": installed}
    command = [installed / "bin" / "wolfmed", "serve", "--port=0"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = re.search(r"http://[^/]+", server.stdout.readline())[0]
            with Student(SimpleNamespace(url=url)) as student:
                yield student
        finally:
            server.kill()


def test_every_file_of_the_product_is_installed(repository, installed):
    expected = [name for name in repository.files if name.split("/")[0] in PACKAGES]
    expected += [f"wolfmed/{name}" for name in repository.files if name.split("/")[0] in ASSETS]
    assert "wolfmed/templates/base.html" in expected
    assert [name for name in expected if not (installed / name).is_file()] == []


def test_the_command_serves_the_whole_site(visitor, tmp_path):
    visitor.sign_up()
    # Only an installed copy keeps its data in the home folder.
    assert (tmp_path / ".wolfmed" / "wolfmed.sqlite3").exists()

    desk = visitor.get("/", headers={"Accept-Language": "pl"}).text
    assets = re.findall(r'"(/static/[^"]+)"', desk)
    assert {visitor.get(path).status_code for path in assets} == {200}

    assert "docs://" in visitor.ask("Ile jam ma serce?")[1]
    material = visitor.upload("heart.pdf", make_pdf(["The mitral valve has two cusps."]))
    assert visitor.get(f"/source/{material}/1.webp").content.startswith(b"RIFF")

    polish = gettext.translation("django", ROOT / "wolfmed" / "locale", ["pl"])
    assert "Ask a question" != polish.gettext("Ask a question") in desk
