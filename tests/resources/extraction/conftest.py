import io

import pytest

from resources.extraction.extract import extract
from resources.extraction.kinds import identify


@pytest.fixture
def save(tmp_path):
    def save(data, name="file.pdf"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


@pytest.fixture
def read(save):
    """Identify and extract a file's bytes, as an upload does."""

    def read(data, name="file.pdf", **options):
        return extract(save(data, name), identify(name, io.BytesIO(data)), **options)

    return read
