from django.urls import path

from rag.prompt import views

urlpatterns = [
    path("rooms/<uuid:room_id>/prompt/options/", views.options, name="prompt_options"),
    path("rooms/<uuid:room_id>/prompt/fitting/", views.fitting, name="prompt_fitting"),
]
