"""Failures that strike in middleware, where no view can explain them."""

import errno
import io

import pytest
from django.core.cache import cache
from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.test import Client
from redis import ConnectionError as RedisDown

from wolfmed.accounts.models import User


def raising(error):
    def fail(*arguments, **options):
        raise error

    return fail


@pytest.mark.parametrize(
    ("code", "status", "words"),
    [(errno.ENOSPC, 507, "disk is full"), (errno.EACCES, 500, "Something broke")],
)
def test_the_disk_fills_while_a_form_is_parsed(
    student, room, settings, monkeypatch, code, status, words
):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 1
    monkeypatch.setattr(
        TemporaryFileUploadHandler, "receive_data_chunk", raising(OSError(code, ""))
    )
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    client.force_login(student)
    client.cookies["csrftoken"] = "a" * 32
    response = client.post(f"/rooms/{room.pk}/materials/", {"file": io.BytesIO(b"Serce")})
    assert (response.status_code, words in response.text) == (status, True)


def test_without_redis_signing_up_is_put_off_rather_than_left_unlimited(db, monkeypatch):
    monkeypatch.setattr(cache, "get", raising(RedisDown()))
    form = {"email": "ala@example.com", "password1": "tętnica-płucna-7"}
    response = Client(raise_request_exception=False).post("/accounts/signup/", form)
    assert (response.status_code, "unavailable for a moment" in response.text) == (503, True)
    assert not User.objects.exists()
