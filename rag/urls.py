from django.urls import path

from rag.views import threads

urlpatterns = [
    path("", threads.home, name="home"),
    path("rooms/<uuid:room_id>/", threads.room, name="room"),
]
