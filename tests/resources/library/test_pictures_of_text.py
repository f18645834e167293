"""Sample files whose facts are only in pictures, through the real engine and into passages."""

import pytest

from resources.models import StoredPassage
from tests.support.library import add_file
from tests.support.needs import shared_file

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("name", "fact"),
    [("picture-text-a.docx", "Reakcja ruchowa"), ("picture-text-c.pdf", "0,125 mg")],
)
def test_the_text_in_a_picture_is_searchable(student, room, name, fact):
    add_file(student, room, name, shared_file(f"misread/{name}").read_bytes())
    assert fact in "\n".join(StoredPassage.objects.values_list("text", flat=True))
