import subprocess
import sys
import tempfile
from pathlib import Path

from django.core.files.uploadedfile import TemporaryUploadedFile

from resources.library.materials.storage import local_copy
from resources.models import Material
from tests.support.library import add_file
from tests.support.needs import ROOT
from tools.study.saving import NewCard, save_deck
from tools.study.transfer.exporting import export
from wolfmed.scratch import sweep_scratch

WORKER = """
import sys, tempfile
from django.conf import settings
from wolfmed.scratch import use_scratch_folder
settings.configure(DATA_DIR=sys.argv[1])
use_scratch_folder()
print(tempfile.mkstemp()[1], flush=True)
sys.stdin.read()
"""


def test_uploads_and_copies_for_readers_are_under_the_data_folder(student, room, settings):
    add_file(student, room, "a.txt", "Serce ma cztery jamy.")
    with (
        local_copy(Material.objects.get()) as copy,
        TemporaryUploadedFile("a.txt", "text/plain", 0, None) as upload,
    ):
        for path in (copy, Path(upload.temporary_file_path())):
            assert path.is_relative_to(settings.DATA_DIR / "scratch")


def test_an_anki_export_leaves_nothing(student, room, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    (tmp_path / "scratch").mkdir()
    deck = save_deck(user=student, room=room, title="A", cards=[NewCard("a", "b")], origin="model")
    assert b"collection.anki2" in export(deck, "apkg").data
    assert list((tmp_path / "scratch").iterdir()) == []


def test_a_process_s_files_last_as_long_as_it_does(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    command = [sys.executable, "-c", WORKER, tmp_path]
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
    with subprocess.Popen(command, **options) as killed, subprocess.Popen(command, **options) as ok:
        files = [Path(process.stdout.readline().strip()) for process in (killed, ok)]
        killed.kill()
        killed.wait()
        assert [file.exists() for file in files] == [True, True]
        sweep_scratch()
        assert [file.exists() for file in files] == [False, True]
    assert list((tmp_path / "scratch").iterdir()) == []
