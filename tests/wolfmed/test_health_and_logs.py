import io
import logging

import pytest

from tests.support.asking import ask
from tests.support.deployment import refusing_port
from wolfmed.accounts.tokens import create_token
from wolfmed.ops.logs import DiscreetFormatter


@pytest.fixture
def logs():
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(DiscreetFormatter())
    logging.root.addHandler(handler)
    yield handler.stream.getvalue
    logging.root.removeHandler(handler)


def test_probes_need_no_account_host_name_or_https(client, settings, db):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/healthz", headers={"Host": "probe"}).json() == {"web": "ok"}
    ready = client.get("/readyz", headers={"Host": "probe"})
    assert (ready.status_code, ready.json()["database"]) == (200, "ok")


def test_without_redis_the_site_is_alive_but_not_ready(client, settings, db):
    settings.EMBEDDED = False
    with refusing_port() as port:
        backend = "django.core.cache.backends.redis.RedisCache"
        settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": f"redis://127.0.0.1:{port}"}}
        ready = client.get("/readyz")
        assert client.get("/healthz").status_code == 200
    assert ready.status_code == 503
    assert ready.json() == {"web": "ok", "database": "ok", "redis": "down"}


def test_a_crash_is_logged_with_its_run_and_without_its_text(student, room, logs, monkeypatch):
    def crash(answering):
        try:
            float(answering_text)
        except ValueError as error:
            raise KeyError(answering_text) from error

    answering_text = "Pacjentka przyjmuje digoksynę"
    monkeypatch.setattr("rag.runs.pipeline.RunExecutor.answer", crash)
    run = ask(student, room, answering_text)

    assert f"ERROR progress.jobs job={run.job_id} run={run.pk} " in logs()
    assert all(clue in logs() for clue in ("in crash", "ValueError", "KeyError"))
    assert "digoksyn" not in logs()


def test_keys_and_tokens_are_hidden(student, logs, settings):
    settings.GEMINI_API_KEY = "a-key-for-the-model"
    settings.REDIS_URL = "redis://:long%20password@127.0.0.1"
    token = create_token(student, "trial")
    logging.getLogger("library").warning("%s %s long password", settings.GEMINI_API_KEY, token)
    assert logs().endswith("library [hidden] wolfmed_[hidden] [hidden]\n")


@pytest.mark.parametrize(
    "path",
    ["/join/", "/source/cite/", "/accounts/confirm-email/", "/accounts/password/reset/key/"],
)
def test_a_mistyped_link_does_not_leave_its_secret(signed_in, logs, path):
    signed_in.get(f"{path}s3cr3t/extra/")
    assert f"Not Found: {path}[hidden]" in logs()
    assert "s3cr3t" not in logs()
