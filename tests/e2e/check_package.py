"""Installs the package both ways and uses it away from the checkout. `make check-package`.

The wheel goes into an empty environment, which shows a dependency that is not declared. The git
install borrows this one's. The suite does not collect this, as once is enough.
"""

import gettext
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.support.deployment import Student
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
    if request.param == "git":
        pip("install", "--no-compile", "--target", folder, repository.url)
        return SimpleNamespace(packages=folder, commands=folder / "bin")
    pip("wheel", "--wheel-dir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    run(sys.executable, "-m", "venv", folder)
    run(
        folder / "bin" / "pip",
        "install",
        "-q",
        "--no-compile",
        "-c",
        ROOT / "constraints.txt",
        wheel,
    )
    (packages,) = folder.glob("lib/python*/site-packages")
    return SimpleNamespace(packages=packages, commands=folder / "bin")


@pytest.fixture
def visitor(installed, tmp_path):
    environment = {"PATH": os.environ["PATH"], "HOME": tmp_path, "PYTHONPATH": installed.packages}
    command = [installed.commands / "wolfmed", "serve", "--port=0"]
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
    assert [name for name in expected if not (installed.packages / name).is_file()] == []


@pytest.mark.parametrize("installed", ["wheel"], indirect=True)
def test_every_module_loads_with_the_declared_dependencies_alone(repository, installed, tmp_path):
    sources = (name for name in repository.files if name.split("/")[0] in PACKAGES)
    modules = [name[:-3].replace("/", ".") for name in sources if name.endswith(".py")]
    # The first starts workers, and the others are programs or a package's second name.
    modules = [name for name in modules if not name.endswith((".asgi", "__"))]
    assert "wolfmed.llm.gemini.chat" in modules
    script = f"import importlib; [importlib.import_module(name) for name in {modules}]"
    command = [installed.commands / "wolfmed", "shell", "-v0", "-c", script]
    subprocess.run(command, cwd=tmp_path, env={"HOME": tmp_path}, check=True)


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
