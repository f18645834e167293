from django.urls import path

from rag.api import rooms, threads
from rag.api.openapi import openapi

app_name = "api"
urlpatterns = [
    path("openapi.json", openapi, name="openapi"),
    path("rooms", rooms.rooms, name="rooms"),
    path("rooms/<uuid:room_id>/documents", rooms.documents, name="documents"),
    path("rooms/<uuid:room_id>/agui", threads.threads, name="threads"),
    path("rooms/<uuid:room_id>/agui/<uuid:thread_id>", threads.thread, name="thread"),
    path("rooms/<uuid:room_id>/agui/<uuid:thread_id>/<uuid:run_id>", threads.run, name="run"),
]
