import pytest

from tests.support import tutor
from tests.support.tools import book, context_of
from tools.core.sources import Sources
from tools.generation.writing.summary import written_summary
from wolfmed.errors import UserError


def summarised(passages, words=100):
    return written_summary(context_of(None, None).model, Sources(passages, "", "Book"), words, "pl")


def test_a_summary_is_cited_and_of_the_length_asked_for(gemini):
    gemini.responder = tutor.tutor
    cited, notices = summarised(book(40))
    assert 50 <= len(cited.words.split()) <= 100
    assert max(citation.page for citation in cited.citations) > 30
    assert (notices, len(gemini.requests)) == ([], 1)


def test_a_book_over_the_context_is_read_from_end_to_end(gemini, settings):
    settings.WOLFMED_CONTEXT_CHARS = 10_000
    gemini.responder = tutor.tutor
    passages = book(200)
    _cited, (notice,) = summarised(passages)
    (request,) = gemini.requests
    assert len(request.text) < 10_000 and "spread evenly" in notice
    assert {p.position // 40 for p in passages if p.text in request.prompt} == set(range(5))


def test_a_summary_with_an_invented_quote_is_written_again(gemini):
    gemini.script("Serce ma trzy komory. [[1: Serce ma trzy komory]]", tutor.tutor)
    cited, _notices = summarised(book(10))
    assert cited.citations and "trzy komory" not in cited.text


def test_a_summary_that_cites_nothing_is_not_kept(gemini):
    gemini.responder = "Serce ma trzy komory."
    with pytest.raises(UserError, match="confirmed none"):
        summarised(book(10))
