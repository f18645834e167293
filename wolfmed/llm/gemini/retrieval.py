"""Asks a File Search store, in a request of its own, and reads the grounding."""

from django.conf import settings
from google.genai import types

from wolfmed.llm.exchange import ReplyChannel
from wolfmed.llm.gemini.chat import base_config
from wolfmed.llm.gemini.connection import connection
from wolfmed.llm.gemini.replies import read_reply
from wolfmed.llm.gemini.stores import read_metadata
from wolfmed.llm.grounding import KEY_FIELD, GroundedChunk, Retrieval, Segment

INSTRUCTION = "Search the documents, then answer briefly and only from what you found."


def retrieve(store: str, query: str, keys: list[str] | None, channel: ReplyChannel) -> Retrieval:
    search = types.FileSearch(file_search_store_names=[store])
    if keys:
        search.metadata_filter = "(" + " OR ".join(f'{KEY_FIELD}="{key}"' for key in keys) + ")"
    config = base_config(INSTRUCTION)
    config.tools = [types.Tool(file_search=search)]
    with connection() as client:
        responses = list(
            client.models.generate_content_stream(
                model=settings.WOLFMED_MODEL, contents=query, config=config
            )
        )
    answer = read_reply(responses, channel).text
    # Each event brings only its new chunks, and a support counts through those of all events.
    chunks: list[types.GroundingChunk] = []
    supports: list[types.GroundingSupport] = []
    for response in responses:
        for candidate in response.candidates or []:
            if part := candidate.grounding_metadata:
                chunks += part.grounding_chunks or []
                supports += part.grounding_supports or []
    grounding = types.GroundingMetadata(grounding_chunks=chunks, grounding_supports=supports)
    return Retrieval(answer, _chunks(answer, grounding))


def _chunks(answer: str, grounding: types.GroundingMetadata) -> tuple[GroundedChunk, ...]:
    chunks = []
    for index, chunk in enumerate(grounding.grounding_chunks or []):
        context = chunk.retrieved_context
        if not context or not context.text:
            continue
        segments = (
            _locate(answer, support.segment)
            for support in grounding.grounding_supports or []
            if support.segment and index in (support.grounding_chunk_indices or [])
        )
        metadata = read_metadata(context.custom_metadata)
        key = metadata.pop(KEY_FIELD, "")
        supports = tuple(filter(None, segments))
        chunks.append(GroundedChunk(context.text, key, metadata, context.page_number, supports))
    return tuple(chunks)


def _locate(answer: str, segment: types.Segment) -> Segment | None:
    """Finds a segment in the answer by its text, as its byte offsets are in an unnamed part."""
    encoded, offset = answer.encode(), segment.start_index or 0
    text = segment.text or encoded[offset : segment.end_index or 0].decode(errors="ignore")
    start = answer.find(text, len(encoded[:offset].decode(errors="ignore")))
    if start < 0:
        start = answer.find(text)
    return Segment(text, start, start + len(text)) if text and start >= 0 else None
