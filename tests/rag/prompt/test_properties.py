"""The prompt parser on a room whose titles look like its own syntax."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rag.prompt.resolving import resolve_prompt
from resources.access import personal_room
from tests.support.library import add_note
from wolfmed.errors import UserError

quick = settings(
    max_examples=80,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
TITLES = ["Serce", "Serce 2", "Żyły (cz. 1)", "/quiz 5", "a=b", "C# i @dom"]
NOISE = st.sampled_from(["Co", "to", "5 mg", "(", ")", ",", "?", "\n", "\0", "😀", "e\u0301"])


def test_a_stored_prompt_means_the_same_again_and_never_reaches_a_stranger(student, stranger, room):
    own = {title: add_note(student, room, title, "Tekst.").uri for title in TITLES}
    foreign = add_note(stranger, personal_room(stranger), "Tajne", "Tekst.").uri
    references = st.tuples(st.sampled_from("@#"), st.sampled_from([*TITLES, "Tajne", foreign]))
    pieces = NOISE | references.map("".join) | st.sampled_from(["/quiz", "3", "strony=1"])
    resolved = []

    @quick
    @given(st.lists(pieces, min_size=2, max_size=6).map(" ".join), st.booleans())
    def check(text, is_forged):
        chips = {"@Tajne": foreign, "#Serce": foreign} if is_forged else {}
        try:
            first = resolve_prompt(user=student, room=room, text=text, chips=chips)
        except UserError:
            return
        named = {resource.uri for resource in first.attached + first.picked}
        resolved.extend(named)
        assert named <= set(own.values())
        edges = [edge for span in first.spans for edge in (span.start, span.end)]
        assert edges == sorted(edges) and all(0 <= edge <= len(first.text) for edge in edges)
        assert resolve_prompt(user=student, room=room, text=first.text, chips=first.chips) == first

    check()
    assert len(resolved) > 5


def test_a_chip_means_its_document_whatever_its_title(student, room):
    uri = add_note(student, room, "Serce", "Tekst.").uri

    @quick
    @given(st.text(st.sampled_from('ab @#/="„”(),.5ż😀'), min_size=1).map(str.strip).filter(bool))
    def check(title):
        chip = f"@{title}"
        prompt = resolve_prompt(user=student, room=room, text=f"Co {chip} mówi?", chips={chip: uri})
        assert [resource.uri for resource in prompt.attached] == [uri]
        assert (prompt.request, prompt.commands, prompt.picked) == ("Co mówi?", (), ())

    check()
