"""Embeds passages in the background, a batch at a time, so that the work can resume anywhere."""

from collections.abc import Sequence
from datetime import timedelta
from hashlib import blake2b

import numpy as np
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from progress import jobs
from progress.kinds import JobKind
from progress.models import Job
from progress.reporter import Reporter
from resources.models import Document, PassageVector
from wolfmed.accounts.models import User
from wolfmed.llm.embeddings import Embedder, Vectors, get_embedder
from wolfmed.llm.errors import ModelError

PAUSE_AFTER_FAILURE = timedelta(minutes=5)


def request_embedding() -> None:
    """Queue the job that embeds whatever waits, unless it is under way or has only just failed."""
    embedder = get_embedder()
    if embedder is None or not _waiting(embedder).exists():
        return
    just_failed = Q(status=Job.Status.FAILED, ended_at__gt=timezone.now() - PAUSE_AFTER_FAILURE)
    if Job.objects.filter(Q(status__in=Job.ACTIVE) | just_failed, kind=EMBED.name).exists():
        return
    # The job serves everyone and reports nothing about any document, but a job needs an owner.
    if owner := User.objects.order_by("-is_superuser", "pk").first():
        jobs.enqueue(jobs.create(EMBED, owner=owner, payload={}))


def _waiting(embedder: Embedder) -> QuerySet[Document]:
    return Document.objects.exclude(embedded_with=embedder.name).only("first_passage_id")


def _work(job: Job, reporter: Reporter) -> None:
    if (embedder := get_embedder()) is None:
        return
    failures: dict[int, ModelError] = {}
    shortest_first = _waiting(embedder).order_by("characters")
    while document := shortest_first.exclude(pk__in=list(failures)).first():
        try:
            _embed_document(document, embedder, reporter)
        except ModelError as error:
            failures[document.pk] = error
            # An outage fails this too and ends the job. A refused document holds up no other.
            embedder.embed_documents(["test"])
    if failures:
        raise failures.popitem()[1]


def _embed_document(document: Document, embedder: Embedder, reporter: Reporter) -> None:
    passages = document.passages.filter(is_prose=True).order_by("pk")
    texts = {
        pk: f"{heading}\n{text}".strip()
        for pk, heading, text in passages.values_list("pk", "heading", "text")
    }
    stored = list(document.vectors.filter(model=embedder.name))
    known = {row.digest: bytes(row.vector) for row in stored}
    done = {row.passage_id for row in stored}
    digests = {pk: _digest(text) for pk, text in texts.items() if pk not in done}
    new = [pk for pk in digests if digests[pk] not in known]

    def rows(ids: Sequence[int]) -> list[PassageVector]:
        return [
            PassageVector(
                document=document,
                model=embedder.name,
                passage_id=pk,
                digest=digests[pk],
                vector=known[digests[pk]],
            )
            for pk in ids
        ]

    with transaction.atomic():
        if not _lock(document):
            return
        first = document.first_passage_id
        current = (first, max(texts, default=first))
        document.vectors.exclude(model=embedder.name, passage_id__range=current).delete()
        reused = rows([pk for pk in digests if digests[pk] in known])
        PassageVector.objects.bulk_create(reused, ignore_conflicts=True)
    for start in range(0, len(new), embedder.batch_size):
        reporter.check()
        batch = new[start : start + embedder.batch_size]
        vectors = _compact(embedder.embed_documents([texts[pk] for pk in batch]))
        known.update(zip((digests[pk] for pk in batch), vectors, strict=True))
        with transaction.atomic():
            if not _lock(document):
                return
            PassageVector.objects.bulk_create(rows(batch), ignore_conflicts=True)
    _unchanged(document).update(embedded_with=embedder.name)


def _unchanged(document: Document) -> QuerySet[Document]:
    return Document.objects.filter(pk=document.pk, first_passage_id=document.first_passage_id)


def _lock(document: Document) -> bool:
    """False if the document has been dropped or indexed anew meanwhile."""
    return bool(_unchanged(document).update(embedded_with=""))


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()


def _compact(vectors: Vectors) -> list[bytes]:
    # Only the direction matters, so each vector is stretched to use the whole of a byte.
    stretched = vectors * (127 / np.abs(vectors).max(axis=1, keepdims=True))
    return [row.tobytes() for row in stretched.round().astype(np.int8)]


EMBED = JobKind("embed", "imports", _work)
