import pytest


@pytest.fixture(params=["gemini", "local_model"])
def service(request):
    """Each provider's stand-in in turn."""
    return request.getfixturevalue(request.param)
