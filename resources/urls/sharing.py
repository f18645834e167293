from django.urls import include, path

from resources.views import sharing

in_room = [
    path("members/", sharing.members, name="members"),
    path("members/<int:member_id>/role/", sharing.set_role, name="member_role"),
    path("members/<int:member_id>/remove/", sharing.remove, name="member_remove"),
    path("leave/", sharing.leave, name="room_leave"),
    path("invitations/", sharing.invite, name="invite"),
    path("invitations/<uuid:invitation_id>/revoke/", sharing.revoke, name="invitation_revoke"),
]

urlpatterns = [
    path("rooms/<uuid:room_id>/", include(in_room)),
    path("join/<slug:secret>/", sharing.invitation, name="invitation"),
]
