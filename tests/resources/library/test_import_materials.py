import io
import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command, execute_from_command_line
from django.utils import timezone

from progress.models import Job
from resources.library.materials.importing import import_path
from resources.library.materials.uploads import add_material
from resources.models import Material
from tests.support.files import make_pdf


def test_a_folder_gives_a_line_a_file_and_fails_only_at_the_end(student, tmp_path):
    (tmp_path / "rok 1").mkdir()
    for name, data in {
        "a.pdf": b"%PDF-1.7 urwany",
        "b.pdf": make_pdf(["Tajne."], password="x"),
        "rok 1/c.pdf": make_pdf(["Serce.", "Płuca."]),
        "rok 1/~$c.docx": b"lock",
        ".DS_Store": b"litter",
    }.items():
        (tmp_path / name).write_bytes(data)
    out = io.StringIO()
    with pytest.raises(CommandError, match=r"3 of 4\. a\.pdf: The file is damaged"):
        arguments = [tmp_path, tmp_path / "brak.pdf", "--json", "--user", student.email]
        call_command("import_materials", *arguments, stdout=out)

    damaged, locked, good, absent = map(json.loads, out.getvalue().splitlines())
    uri = Material.objects.get(title="c.pdf").uri
    assert good == {"uri": uri, "title": "c.pdf", "status": "ready", "pages": 2, "notices": []}
    assert (damaged["uri"], damaged["status"]) == (None, "failed")
    assert locked["status"] == "failed" and "password" in locked["notices"][0]
    assert "no file at" in absent["notices"][0]


def test_importing_again_finishes_what_a_killed_import_left(student, room, tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("Serce ma cztery jamy.")
    with path.open("rb") as file:
        begun = add_material(user=student, room=room, name="a.txt", file=file)
    Job.objects.update(status="running", heartbeat_at=timezone.now() - timedelta(minutes=1))
    for _ in range(2):
        material = import_path(user=student, room=room, path=path)
        assert (material.pk, material.status) == (begun.pk, "ready")
    assert Job.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_polish_is_printed_whatever_the_systems_encoding(student, tmp_path, monkeypatch):
    (tmp_path / "żółć.txt").write_text("Serce.")
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    execute_from_command_line(["", "import_materials", "--user", student.email, str(tmp_path)])
    out.seek(0)
    assert "ready  żółć.txt" in out.read()
