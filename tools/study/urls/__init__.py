from tools.study.urls import review, tests

app_name = "study"
urlpatterns = [*tests.urlpatterns, *review.urlpatterns]
