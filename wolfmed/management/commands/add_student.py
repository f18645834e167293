import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser
from django.core.validators import validate_email

from wolfmed.accounts.models import User
from wolfmed.ops.commands import WolfmedCommand


class Command(WolfmedCommand):
    help = "Make an account, even while sign-up is closed, and print its first password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        try:
            validate_email(email)
        except ValidationError:
            raise CommandError(f"{email} is not an e-mail address.") from None
        if User.objects.filter(email__iexact=email).exists():
            raise CommandError(f"{email} already has an account.")
        password = secrets.token_urlsafe(12)
        User.objects.create_user(email, password)
        self.stdout.write(password)
