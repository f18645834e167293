from django.urls import path

from resources.views.search import search_page

urlpatterns = [path("rooms/<uuid:room_id>/search/", search_page, name="search")]
