from django.urls import path

from resources.views import sources

urlpatterns = [
    path("source/", sources.source, name="source"),
    path("source/cite/<str:token>/", sources.citation, name="citation"),
    path("source/<uuid:material_id>/<int:number>.webp", sources.picture, name="source_picture"),
    path("source/<uuid:material_id>/assets/<slug:key>/", sources.asset, name="asset"),
    path("source/<uuid:material_id>/values/", sources.type_value, name="type_value"),
]
