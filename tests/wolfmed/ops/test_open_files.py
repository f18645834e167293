import resource

import pytest

from wolfmed.ops.open_files import raise_open_file_limit

UNLIMITED = resource.RLIM_INFINITY


@pytest.mark.parametrize(
    ("soft", "hard", "expected"),
    [(256, UNLIMITED, 10_240), (256, 4096, 4096), (256, 256, 256), (65_536, 65_536, 65_536)],
)
def test_the_limit_is_raised_as_far_as_allowed(monkeypatch, caplog, soft, hard, expected):
    limits = [(soft, hard)]
    monkeypatch.setattr(resource, "getrlimit", lambda kind: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", lambda kind, new: limits.append(new))
    raise_open_file_limit()
    assert limits[-1] == (expected, hard)
    assert ("Only 256 files" in caplog.text) == (expected == 256)
