"""Finds what each claim of a text stands under, as "4 g" does under the heading "Morfina"."""

from collections.abc import Iterator
from dataclasses import replace

from resources.blocks.structure import structure
from resources.blocks.writer import header_line, write_block
from resources.citations.claims.claim import Claim
from resources.citations.evidence import last_sentences
from resources.citations.text import MARKER, CitedText
from resources.extraction.markdown.lines import page_from_markdown

MAX_REQUEST_CHARS = 300


def claims_in_context(cited: CitedText, request: str) -> Iterator[Claim]:
    """Yields the open claims, each with the request, subject and words that stand before it."""
    above: dict[int, list[str]] = {}
    for block in structure([page_from_markdown(cited.text)])[0].blocks:
        written = write_block(block)
        for found in MARKER.finditer(written):
            above[int(found[1])] = [*block.subject, header_line(block), written[: found.start()]]
    for claim in cited.open_claims:
        *subject, before = above.get(claim.numbers[0], [""])
        before = CitedText(before).words.removesuffix(claim.text.lstrip("-* "))
        # A lead-in with a marker is a claim of its own, and is proved by its own quote.
        proved_apart = (CitedText(line).words for line in subject if MARKER.search(line))
        headings = tuple(CitedText(line).words for line in subject if not MARKER.search(line))
        lines = [request[:MAX_REQUEST_CHARS], *proved_apart, last_sentences(before).strip("-| ")]
        context = "\n".join(filter(None, lines))
        yield replace(claim, context=context, headings=tuple(filter(None, headings)))
