import random

from resources.passages import Passage
from tools.source_only.cards import candidate_cards
from tools.source_only.questions import candidate_questions


def passage(text, *, heading="", language="pl", position=0, page=None, uri="note://a"):
    return Passage(uri, "Notes", 1, language, position, page, "", heading, text.strip())


def questions(*passages, pool=(), seed=0, option_count=4):
    rng = random.Random(seed)
    return candidate_questions(passages, pool=pool, option_count=option_count, rng=rng)


def by_key(*passages, **options):
    return {each.options[each.key]: each for each in questions(*passages, **options)}


def cards(*passages):
    return {card.front: card.back for card in candidate_cards(passages)}
