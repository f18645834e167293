"""Embeds passages in the background, a batch at a time, so that the work can resume anywhere."""

from collections import Counter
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
from resources.models import Document, EmbeddingProbe, Material, Note, PassageVector
from wolfmed.accounts.allowances import charged_to
from wolfmed.accounts.models import User
from wolfmed.llm.embeddings import PROBE, Embedder, Vectors, get_embedder
from wolfmed.llm.errors import AllowanceUsedUp, BadReply, ModelError

PAUSE_AFTER_FAILURE = timedelta(minutes=5)
# One model on other hardware stays above this, and another model falls far below it.
MIN_PROBE_SIMILARITY = 0.98
# Bounds the work if two models answer in turn under one name.
MAX_PASSES_A_DOCUMENT = 3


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


def stored_probe(model: str) -> Vectors | None:
    row = EmbeddingProbe.objects.filter(model=model).first()
    return np.frombuffer(row.vector, np.float32) if row else None


def is_same_model(stored: Vectors | None, probe: Vectors) -> bool:
    if stored is None or stored.shape != probe.shape:
        return False
    return float(stored @ probe) >= MIN_PROBE_SIMILARITY


@transaction.atomic
def record_probe(model: str, probe: Vectors) -> None:
    """Keeps the probe's vector. If another model has taken the name, all is embedded again."""
    row, is_first = EmbeddingProbe.objects.select_for_update().get_or_create(
        model=model, defaults={"vector": probe.tobytes()}
    )
    vectors = PassageVector.objects.filter(model=model)
    if is_first:
        # Of vectors stored without a probe, only their length can be checked.
        earlier = vectors.first()
        if earlier is None or len(earlier.vector) == len(probe):
            return
    elif is_same_model(np.frombuffer(row.vector, np.float32), probe):
        return
    row.vector = probe.tobytes()
    row.save()
    Document.objects.filter(embedded_with=model).update(embedded_with="")
    vectors.delete()


def _waiting(embedder: Embedder) -> QuerySet[Document]:
    return Document.objects.exclude(embedded_with=embedder.name).only("uri", "first_passage_id")


def _work(job: Job, reporter: Reporter) -> None:
    if (embedder := get_embedder()) is None:
        return
    failures: dict[int, ModelError] = {}
    passes: Counter[int] = Counter()
    # Their documents wait for another day, which is no failure and holds up nobody else's.
    spent_authors: set[int | None] = set()
    skipped: list[int] = []
    shortest_first = _waiting(embedder).order_by("characters")
    while document := shortest_first.exclude(pk__in=[*failures, *skipped]).first():
        if (author := _author_of(document)) in spent_authors:
            skipped.append(document.pk)
            continue
        passes[document.first_passage_id] += 1
        if passes[document.first_passage_id] > MAX_PASSES_A_DOCUMENT:
            raise BadReply("the embedding model keeps changing")
        try:
            with charged_to(author, is_background=True):
                _embed_document(document, embedder, reporter)
        except AllowanceUsedUp:
            spent_authors.add(author)
        except ModelError as error:
            failures[document.pk] = error
            # An outage fails this too and ends the job. A refused document holds up no other.
            with charged_to(author):
                embedder.embed_documents([PROBE])
    if failures:
        raise failures.popitem()[1]


def _author_of(document: Document) -> int | None:
    """Returns the student who added the document, or None for a course document."""
    scheme, _, key = document.uri.partition("://")
    if scheme not in ("note", "material"):
        return None
    rows = (Note if scheme == "note" else Material).objects.filter(pk=key)
    return rows.values_list("author", flat=True).first()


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
    # One place in each batch is the probe's.
    size = embedder.batch_size - 1
    for start in range(0, len(new), size):
        reporter.check()
        batch = new[start : start + size]
        embedded = embedder.embed_documents([*(texts[pk] for pk in batch), PROBE])
        vectors = _compact(embedded[:-1])
        known.update(zip((digests[pk] for pk in batch), vectors, strict=True))
        with transaction.atomic():
            record_probe(embedder.name, embedded[-1])
            if not _lock(document):
                return
            PassageVector.objects.bulk_create(rows(batch), ignore_conflicts=True)
    # A change of model meanwhile has taken the earlier batches, and the document still waits.
    if document.vectors.filter(model=embedder.name).count() >= len(texts):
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
