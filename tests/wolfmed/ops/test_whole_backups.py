"""A backup of a site that changes meanwhile."""

from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError

from resources.models import Material
from tests.support.library import add_file
from wolfmed.ops.backup import archive
from wolfmed.ops.backup.contents import files_needed_by
from wolfmed.ops.backup.snapshots import snapshot_name

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.database]


@pytest.fixture
def target(tmp_path, settings):
    settings.MEDIA_ROOT = tmp_path / "files"
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "site.zip"


def add(room, text):
    return Material.objects.get(pk=add_file(room.owner, room, "a.txt", text).identifier)


def after_each_snapshot(monkeypatch, change):
    take_snapshot = archive.take_snapshot
    monkeypatch.setattr(archive, "take_snapshot", lambda path: (take_snapshot(path), change()))


def test_a_file_deleted_meanwhile_leaves_no_row(room, target, monkeypatch, tmp_path):
    kept, deleted = add(room, "Serce."), add(room, "Płuca.")
    after_each_snapshot(monkeypatch, Material.objects.filter(pk=deleted.pk).delete)
    assert archive.back_up(target) == 1
    with ZipFile(target) as backup:
        backup.extractall(tmp_path / "out")
    assert files_needed_by(tmp_path / "out" / snapshot_name()) == {kept.file.name}
    assert (tmp_path / "out" / "files" / kept.file.name).read_text() == "Serce."


def test_a_site_that_never_holds_still_gives_no_backup(room, target, monkeypatch):
    def replace_the_file():
        Material.objects.all().delete()
        add(room, "Serce.")

    def take_and_change(path, take_snapshot=archive.take_snapshot):
        replace_the_file()
        take_snapshot(path)
        replace_the_file()

    monkeypatch.setattr(archive, "take_snapshot", take_and_change)
    with pytest.raises(CommandError, match="lacks 1 of the files"):
        archive.back_up(target)
    assert list(target.parent.iterdir()) == []


def test_a_lost_file_is_named_and_passed_over_only_on_request(room, target):
    name = add(room, "Serce.").file.name
    default_storage.delete(name)
    with pytest.raises(CommandError, match=name):
        archive.back_up(target)
    assert archive.back_up(target, allow_missing_files=True) == 0
    assert list(target.parent.iterdir()) == [target]
