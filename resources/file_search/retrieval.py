"""Turns what File Search finds into our own passages, which are then cited like any other."""

from collections.abc import Iterator

from rapidfuzz import fuzz

from resources.file_search.sync import key_of
from resources.index.ranges import select_passages
from resources.passages import Passage
from resources.schemes.course_docs import CourseDocs
from resources.scope import Scope
from resources.text.sentences import sentence_spans
from wolfmed.llm.file_search import FileSearchStore
from wolfmed.llm.grounding import GroundedChunk

PASSAGES_A_CHUNK = 2
# A shorter sentence could be shared by chance.
_TELLING_CHARS = 25


def grounded_passages(store: FileSearchStore, scope: Scope, query: str) -> list[Passage]:
    """Returns the passages that File Search finds among the course docs in scope."""
    # Pages or a chapter leave only what was chosen. The local search applies them to the rest.
    among = scope.chosen if scope.pages or scope.chapter else scope.searchable
    docs = {key_of(doc): doc for doc in among if doc.type == CourseDocs.type}
    if not docs:
        return []
    chunks = store.retrieve(query, docs.keys() if scope.picked else None).chunks
    found: list[Passage] = []
    # Chunks that the service's own answer rests on come first.
    for chunk in sorted(chunks, key=lambda chunk: not chunk.supports):
        if doc := docs.get(chunk.key):
            allowed = select_passages([doc], pages=scope.pages, chapter=scope.chapter)
            found += _passages_in(chunk, allowed, query)
    return list(dict.fromkeys(found))


def _passages_in(chunk: GroundedChunk, passages: list[Passage], query: str) -> list[Passage]:
    """Returns current passages that share text with the chunk, so stale text is never cited."""
    text = " ".join(chunk.text.split())
    shared = [
        passage
        for passage in passages
        if any(sentence in text or text in sentence for sentence in _sentences(passage))
    ]
    claims = " ".join(segment.text for segment in chunk.supports) or query
    shared.sort(key=lambda passage: -fuzz.token_set_ratio(claims, passage.text))
    return shared[:PASSAGES_A_CHUNK] if text else []


def _sentences(passage: Passage) -> Iterator[str]:
    for start, end in sentence_spans(passage.text):
        if end - start >= _TELLING_CHARS:
            yield " ".join(passage.text[start:end].split())
