import pytest
from asgiref.sync import async_to_sync

from rag.mcp.endpoint import mcp_endpoint

# Asking for a token is the next step after the origin has passed.
PASSES, REFUSED = 401, 403


@pytest.mark.parametrize(
    ("origin", "host", "status"),
    [
        (None, "localhost:8000", PASSES),
        ("http://localhost:8000", "localhost:8000", PASSES),
        ("https://wolfmed.example.org", "localhost:8000", PASSES),
        ("http://localhost:9000", "localhost:8000", REFUSED),
        ("https://other.example", "localhost:8000", REFUSED),
        ("http://other.example:8000", "other.example:8000", REFUSED),
        ("null", "localhost:8000", REFUSED),
        ("http://[", "localhost:8000", REFUSED),
    ],
)
def test_only_this_site_s_pages_and_programs_get_in(db, settings, origin, host, status):
    settings.CSRF_TRUSTED_ORIGINS = ["https://wolfmed.example.org"]
    given = {"origin": origin, "host": host}
    headers = [(name.encode(), value.encode()) for name, value in given.items() if value]
    sent = []

    async def send(message):
        sent.append(message)

    async_to_sync(mcp_endpoint)({"headers": headers}, None, send)
    assert sent[0]["status"] == status
