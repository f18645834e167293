from resources.models import Material, Note
from resources.registry import access_resource, list_resources
from tests.support.library import add_file, add_note


def test_a_listing_matches_the_rows_even_after_a_silent_change(student, room):
    add_note(student, room, "Żyły", "Żyły niosą krew do serca.")
    add_file(student, room, "leki.txt", "Dawka wynosi 7 mg.")
    for title, notices in (("Przed", []), ("Po", ["Strona 2 jest pusta."])):
        Note.objects.update(title=title)
        Material.objects.update(title=title, notices=notices)
        listed = [one for one in list_resources(student, room) if one.room_id]
        fetched = [access_resource(student, one.uri) for one in listed]
        assert [one.title for one in listed] == [title, title]
        assert listed == fetched
        assert [one.metadata for one in listed] == [one.metadata for one in fetched]
