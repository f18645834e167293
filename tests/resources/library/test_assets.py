import io
import random

from django.urls import reverse
from PIL import Image

from resources.blocks.model import Block, Kind, Page
from resources.extraction.result import Picture
from resources.library.materials import assets
from resources.library.materials.changes import move_material
from resources.models import Asset
from resources.rooms.changes import create_room
from tests.support.files import make_image
from tests.support.people import client_of
from tests.support.scanned import line_picture, scanned_material, stored_material


def with_figures(room, *pictures):
    blocks = [Block(Kind.FIGURE, asset=picture.key) for picture in pictures]
    return stored_material(room, [Page(blocks)], pictures, kind="docx")


def test_a_picture_is_served_moved_and_deleted_with_its_material(student, stranger, room):
    picture = Picture(make_image(image_format="JPEG"))
    material = with_figures(room, picture)
    url, other = reverse("asset", args=[material.pk, picture.key]), client_of(stranger)
    response = client_of(student).get(url)
    assert (response.content, response["Content-Type"]) == (picture.data, "image/jpeg")
    assert response["X-Content-Type-Options"] == "nosniff"
    kept = {"If-None-Match": response["ETag"]}
    assert other.get(url, headers=kept).status_code == 404

    shared = create_room(user=student, name="Grupa")
    shared.memberships.create(user=stranger, role="reader")
    move_material(user=student, material_id=material.pk, room_id=shared.pk)
    assert other.get(url, headers=kept).status_code == 304
    shared.delete()
    assert not Asset.objects.exists()


def test_a_large_picture_is_shrunk_and_what_is_no_picture_is_not_kept(signed_in, room):
    noise = Image.frombytes("L", (4000, 300), random.Random(1).randbytes(1_200_000))
    noise.save(file := io.BytesIO(), "PNG")
    script = Picture(b'<svg xmlns="http://www.w3.org/2000/svg"><script>1</script></svg>')
    material = with_figures(room, script, Picture(file.getvalue()))
    [kept] = material.assets.all()
    assert (kept.content_type, Image.open(io.BytesIO(kept.data)).width) == ("image/webp", 1400)
    assert "A picture that was not kept" in signed_in.get(f"/source/?uri={material.uri}").text


def test_when_room_has_run_out_the_lines_with_unsure_quantities_are_kept(room, monkeypatch):
    unsure = line_picture("Dawka: {45 mg}")
    monkeypatch.setattr(assets, "MAX_ROOM_BYTES", 0)
    material = scanned_material(room, "Morfina\nDawka: {45 mg}\nKoniec")
    assert [asset.key for asset in material.assets.all()] == [unsure.key]


def test_the_pictures_of_all_of_a_students_files_are_bounded(room, settings, monkeypatch):
    size = len(line_picture("Dawka: {45 mg}").data)
    monkeypatch.setattr(assets, "MEGABYTE", size)
    settings.WOLFMED_MAX_STUDENT_MB = 1
    kept = [scanned_material(room, "Dawka: {45 mg}\nKoniec").assets.count() for _ in range(3)]
    assert kept == [1, 1, 0]
