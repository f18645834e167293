import random
from dataclasses import replace

from resources.blocks.model import Page
from resources.extraction.markdown.lines import page_from_markdown
from tests.support.documents import passages_from
from tools.source_only.cards import candidate_cards
from tools.source_only.effort import Effort
from tools.source_only.questions import candidate_questions


def passage(text, *, heading="", language="pl", position=0, page=None, uri="note://a"):
    """The one passage that the index makes of the Markdown, at the given place."""
    blocks = page_from_markdown(f"# {heading}\n\n{text}" if heading else text).blocks
    (made,) = passages_from(Page(blocks, page), uri=uri, title="Notes", language=language)
    return replace(made, position=position)


def questions(*passages, pool=(), seed=0, option_count=4):
    effort = Effort(1000, random.Random(seed))
    return candidate_questions(passages, pool=pool, option_count=option_count, effort=effort)


def by_key(*passages, **options):
    return {each.options[each.key]: each for each in questions(*passages, **options)}


def cards(*passages):
    return {card.front: card.back for card in candidate_cards(passages)}
