import uuid

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from resources.registry import access_resource, list_resources, read_resource
from tests.support.library import add_file, add_note
from wolfmed.errors import NotFound


@pytest.fixture
def library(student, room):
    return (
        add_note(student, room, "Notatka", "Treść notatki o sercu."),
        add_file(student, room, "plik.txt", "Treść pliku o płucach.".encode()),
    )


def test_each_scheme_resolves_and_reads(student, library):
    uris = [*(resource.uri for resource in library), "docs://oddychanie.md"]
    texts = [read_resource(access_resource(student, uri)).pages[0].text for uri in uris]
    assert texts[:2] == ["Treść notatki o sercu.", "Treść pliku o płucach."]
    assert texts[2].startswith("# ")


def test_missing_forbidden_and_malformed_look_the_same(stranger, library):
    uris = [
        *(resource.uri for resource in library),
        *(f"note://{uuid.uuid4()}", "material://7", "docs://../../README.md", "docs://\x00"),
        *("file:///etc/hostname", "note", ""),
    ]
    messages = set()
    for user in (stranger, None):
        for uri in uris:
            with pytest.raises(NotFound) as refusal:
                access_resource(user, uri)
            messages.add(str(refusal.value))
    assert len(messages) == 1


def test_a_link_in_the_docs_folder_leads_nowhere(settings, tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "kurs.md").write_text("Bez tytułu.")
    (tmp_path / "secret.md").write_text("Tajne.")
    (tmp_path / "docs" / "link.md").symlink_to(tmp_path / "secret.md")
    settings.WOLFMED_DOCS_DIR = tmp_path / "docs"
    assert [(r.title, r.metadata["sample"]) for r in list_resources(None)] == [("kurs.md", False)]


def test_the_resource_list_counts_by_type_and_loads_no_contents(signed_in, library):
    with CaptureQueriesContext(connection) as queries:
        listed = signed_in.get("/api/mcp/resources").json()
    assert listed["counts"] == {"docs": 6, "notes": 1, "materials": 1}
    note = next(entry for entry in listed["resources"] if entry["type"] == "note")
    assert (note["name"], note["displayName"]) == (library[0].uri, "Notatka")
    assert set(note) == {"name", "displayName", "type", "icon", "metadata"}
    assert not any('"content"' in query["sql"] for query in queries)


def test_signed_out_the_list_has_the_sample_docs_only(client, library):
    listed = client.get("/api/mcp/resources").json()
    assert listed["counts"] == {"docs": 6, "notes": 0, "materials": 0}
    assert all(entry["metadata"]["sample"] for entry in listed["resources"])
