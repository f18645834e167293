import json
import os
from contextlib import ExitStack

import pytest

from tests.deployment.support import wolfmed
from tests.support.files import make_pdf
from tests.support.needs import program
from tests.support.server import scratch_database

USER = "ola@example.com"


@pytest.fixture
def new_site(tmp_path):
    """Gives the environment of a site that has never run."""
    with ExitStack() as stack:

        def environment(name):
            site = {"WOLFMED_DATA_DIR": str(tmp_path / name)}
            if url := os.environ.get("DATABASE_URL"):
                program("pg_dump")
                return site | {"DATABASE_URL": stack.enter_context(scratch_database(url))}
            return site | {"SECRET_KEY": ""}

        yield environment


def succeeds(*arguments, **site):
    result = wolfmed(*arguments, **site)
    assert result.returncode == 0, result.stderr
    return result.stdout


def contents(folder):
    paths = [*folder.glob("secret_key"), *folder.glob("files/**/*")]
    return {path.relative_to(folder): path.read_bytes() for path in paths if path.is_file()}


def test_a_site_comes_back_from_its_backup(new_site, tmp_path):
    old, new, backup = new_site("old"), new_site("new"), tmp_path / "backup.zip"
    book = tmp_path / "heart.pdf"
    book.write_bytes(make_pdf(["The lungs have five lobes.", "The mitral valve has two cusps."]))
    # The first command on a new site also makes its tables.
    succeeds("createsuperuser", "--noinput", "--email", USER, **old)
    succeeds("import_materials", "--user", USER, book, **old)
    succeeds("backup", backup, **old)
    assert backup.stat().st_mode & 0o077 == 0

    damaged = tmp_path / "damaged.zip"
    damaged.write_bytes(backup.read_bytes().replace(b"%PDF", b"%FDP"))
    assert "damaged" in wolfmed("restore", damaged, **new).stderr
    assert "not empty" in wolfmed("restore", backup, **old).stderr
    succeeds("restore", backup, **new)

    assert contents(tmp_path / "new") == contents(tmp_path / "old")
    assert book.read_bytes() in contents(tmp_path / "new").values()
    found = json.loads(succeeds("search", "--user", USER, "--json", "mitral cusps", **new))
    assert ("heart.pdf", 2) in [(hit["title"], hit["page"]) for hit in found["hits"]]
