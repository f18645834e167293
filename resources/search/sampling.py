"""Draws passages from all over many documents, without loading the rest of them."""

import random
from collections import defaultdict
from collections.abc import Iterable

from resources.index.current import current_documents
from resources.index.documents import PASSAGE_FIELDS
from resources.models import StoredPassage
from resources.passages import Passage
from resources.schemes.base import Resource

# Neighbours give a fact its context, and a question its wrong answers.
_PASSAGES_A_STRETCH = 4


def sample_prose(resources: Iterable[Resource], count: int, rng: random.Random) -> list[Passage]:
    """Returns about `count` prose passages, or all if there are no more, a file after a file.

    A file's chance grows with the root of its length, so a note keeps a place beside a textbook.
    """
    documents = {document.pk: (each, document) for each, document in current_documents(resources)}
    prose = StoredPassage.objects.filter(document__in=list(documents), is_prose=True)
    ids: dict[int, list[int]] = defaultdict(list)
    for document_id, pk in prose.order_by("pk").values_list("document", "pk"):
        ids[document_id].append(pk)
    stretches = [
        (rng.expovariate(len(own) ** -0.5), own[start : start + _PASSAGES_A_STRETCH])
        for own in (ids[document_id] for document_id in documents)
        for start in range(0, len(own), _PASSAGES_A_STRETCH)
    ]
    drawn: list[int] = []
    for _rank, stretch in sorted(stretches):
        if len(drawn) >= count:
            break
        drawn += stretch
    passages: dict[int, list[Passage]] = {document_id: [] for document_id in documents}
    rows = StoredPassage.objects.filter(pk__in=drawn).order_by("position")
    for document_id, *fields in rows.values_list("document", *PASSAGE_FIELDS):
        each, document = documents[document_id]
        passage = Passage(each.uri, each.title, each.version, document.language, *fields)
        passages[document_id].append(passage)
    return [passage for own in passages.values() for passage in own]
