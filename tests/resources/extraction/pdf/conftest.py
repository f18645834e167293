import pytest

from tests.support.pdf_pages import build_pdf


@pytest.fixture
def blocks_of(read):
    """Reads pages of drawn items, and gives the blocks of them all."""
    return lambda *pages: [block for page in read(build_pdf(*pages)).pages for block in page.blocks]


@pytest.fixture
def texts_of(blocks_of):
    return lambda *pages: [block.text for block in blocks_of(*pages)]
