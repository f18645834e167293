from resources.urls import library, search, sharing, sources

urlpatterns = [
    *library.urlpatterns,
    *search.urlpatterns,
    *sharing.urlpatterns,
    *sources.urlpatterns,
]
