from django.urls import path

from rag.account_data import views

urlpatterns = [
    path("account/archive/", views.download_archive, name="archive"),
    path("account/delete/", views.delete, name="account_delete"),
]
