from tools.study.urls import tests

app_name = "study"
urlpatterns = [*tests.urlpatterns]
