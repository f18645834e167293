from allauth.account.decorators import secure_admin_login
from django.contrib import admin

# One sign-in page, with its limit on guesses.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
