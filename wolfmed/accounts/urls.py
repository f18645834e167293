from django.urls import path

from wolfmed.accounts import views
from wolfmed.accounts.email_change import change_email

urlpatterns = [
    path("account/", views.account, name="account"),
    path("account/time-zone/", views.set_time_zone, name="time_zone"),
    path("account/tokens/", views.create_token, name="token_create"),
    path("account/tokens/<uuid:token_id>/revoke/", views.revoke_token, name="token_revoke"),
    # Takes the place of allauth's page at this address.
    path("accounts/email/", change_email),
]
