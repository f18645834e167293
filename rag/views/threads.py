from uuid import UUID, uuid4

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from rag.access import access_thread, threads_in
from rag.models import Run, Thread
from rag.threads import delete_thread, rename_thread
from rag.views.cells import cells_of
from rag.views.examples import example_prompts
from resources.access import access_room, rooms_of
from resources.rooms.current import current_room
from wolfmed.llm.embeddings import get_embedder
from wolfmed.llm.providers import get_provider
from wolfmed.web.http import StudentRequest

THREADS_A_PAGE = 50


def home(request: StudentRequest) -> HttpResponse:
    return redirect(current_room(request, rooms_of(request.user)))


@require_GET
@never_cache
def new_thread(request: StudentRequest, room_id: UUID) -> HttpResponse:
    room = access_room(request.user, room_id)
    # The thread is saved with its first prompt.
    thread = Thread(id=uuid4(), room=room)
    context = {"room": room, "thread": thread, "examples": example_prompts(), "is_new": True}
    services = {"model": get_provider(), "embeds": get_embedder() is not None}
    return render(request, "rag/thread.html", {**context, **services})


@require_GET
@never_cache
def show_thread(request: StudentRequest, thread_id: UUID) -> HttpResponse:
    thread = access_thread(request.user, thread_id)
    cells = cells_of(request, list(thread.runs.exclude(status=Run.Status.EMPTY)))
    context = {"room": thread.room, "thread": thread, "cells": cells, "model": get_provider()}
    return render(request, "rag/thread.html", context)


@require_GET
def list_threads(request: StudentRequest, room_id: UUID) -> HttpResponse:
    room = access_room(request.user, room_id)
    page = Paginator(threads_in(request.user, room), THREADS_A_PAGE).get_page(
        request.GET.get("page")
    )
    return render(request, "rag/threads.html", {"room": room, "page": page})


@require_POST
def rename(request: StudentRequest, thread_id: UUID) -> HttpResponse:
    thread = access_thread(request.user, thread_id)
    rename_thread(thread, request.POST.get("title", ""))
    return render(request, "rag/thread_names.html", {"room": thread.room, "thread": thread})


@require_POST
def delete(request: StudentRequest, thread_id: UUID) -> HttpResponse:
    thread = access_thread(request.user, thread_id)
    delete_thread(thread)
    return redirect(thread.room)
