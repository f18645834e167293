import gettext
import os
import shutil
import subprocess
import sys

import polib
import pytest
from django.utils import translation

from rag.runs.stages import STAGES
from tests.support.needs import ROOT, program

CATALOGUE = "wolfmed/locale/pl/LC_MESSAGES/django"
SOURCE = ["wolfmed", "progress", "resources", "tools", "rag", "templates"]


@pytest.mark.slow
def test_every_message_in_the_source_is_in_polish(tmp_path):
    program("xgettext")
    for folder in SOURCE:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    command = [sys.executable, "-m", "wolfmed", "makemessages", "--locale", "pl"]
    environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "wolfmed.settings"}
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    entries = polib.pofile(tmp_path / f"{CATALOGUE}.po")
    assert [e.msgid for e in entries if not (e.translated() or e.obsolete)] == []


def test_the_compiled_catalogue_is_current():
    with (ROOT / f"{CATALOGUE}.mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for entry in polib.pofile(ROOT / f"{CATALOGUE}.po"):
        key = "\x04".join(filter(None, [entry.msgctxt, entry.msgid]))
        assert compiled.gettext(key) == (entry.msgstr or entry.msgstr_plural[0])


@pytest.mark.parametrize(
    ("count", "noun"),
    [(1, "pytanie"), (3, "pytania"), (5, "pytań"), (12, "pytań"), (22, "pytania")],
)
def test_polish_plurals(count, noun):
    with translation.override("pl"):
        assert translation.ngettext("%(size)s question", "", count).endswith(f" {noun}")


def test_the_stages_in_polish():
    with translation.override("pl"):
        stages = [(percent, str(label) % {"tool": "quiz"}) for percent, label in STAGES.values()]
        assert [translation.gettext(end) for end in ("Waiting...", "Done")] == [
            "Oczekiwanie...",
            "Gotowe",
        ]
    assert stages == [
        (10, "Analizuję zapytanie..."),
        (20, "Rozwiązuję referencje..."),
        (30, "Pobieram zawartość zasobów..."),
        (45, "Przeszukuję dokumenty..."),
        (60, "Wywołuję narzędzie quiz..."),
        (75, "Generuję zawartość..."),
        (90, "Finalizuję odpowiedź..."),
    ]
