import pytest
from django.test import Client

from wolfmed.accounts.tokens import create_token


@pytest.fixture
def api(student):
    """A program with a token, which needs no CSRF header."""
    bearer = {"Authorization": f"Bearer {create_token(student, 'trial')}"}
    return Client(enforce_csrf_checks=True, headers=bearer)
