"""Things a test may need that a machine may lack."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED_DATA = Path(os.environ.get("SHARED_DATA", ROOT.parent / "shared" / "data"))


def missing(reason):
    """Skip the test, except in CI, where everything must be present."""
    if os.environ.get("CI"):
        pytest.fail(f"CI must not skip: {reason}")
    pytest.skip(reason)


def shared_file(relative):
    path = SHARED_DATA / relative
    if not path.exists():
        missing(f"the sample data is absent: {relative}")
    return path


def program(*names):
    for name in names:
        if path := shutil.which(name):
            return path
    return missing(f"{names[0]} is not installed")
