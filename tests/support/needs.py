"""Things a test may need that a machine may lack."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED_DATA = Path(os.environ.get("SHARED_DATA", ROOT.parent / "shared" / "data"))

# Set by tests/support/selection.py, and left off for the benchmarks.
in_quick_suite = False


def refuse_in_quick_suite(what):
    if in_quick_suite:
        pytest.fail(f"Only a test under tests/e2e, or marked @pytest.mark.slow, may use {what}.")


def missing(reason):
    """Skip the test, except in CI, where everything must be present."""
    if os.environ.get("CI"):
        pytest.fail(f"CI must not skip: {reason}")
    pytest.skip(reason)


def shared_file(relative):
    refuse_in_quick_suite("the sample data")
    path = SHARED_DATA / relative
    if not path.exists():
        missing(f"the sample data is absent: {relative}")
    return path


def program(*names):
    refuse_in_quick_suite(names[0])
    for name in names:
        if path := shutil.which(name):
            return path
    return missing(f"{names[0]} is not installed")
