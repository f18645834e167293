import re

import pytest

from resources.citations.quotes import find_quote
from resources.text.language import detect_language
from tests.support.needs import ROOT

CHAPTERS = sorted((ROOT / "resources" / "course_docs").glob("*.md"))
NOTICES = {"pl": "> Materiał przykładowy", "en": "> Sample material"}


def test_each_chapter_is_marked_as_a_sample_in_its_own_language():
    languages = []
    for path in CHAPTERS:
        text = path.read_text(encoding="utf-8")
        languages.append(detect_language(text))
        title, notice = text.split("\n\n")[:2]
        assert title.startswith("# ")
        assert notice.startswith(NOTICES[languages[-1]])
    assert set(languages) == set(NOTICES)


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.name)
def test_every_whole_sentence_can_be_cited(path):
    for section in path.read_text(encoding="utf-8").split("\n## "):
        sentences = re.findall(r"(?:^|(?<=\. )|(?<=^- ))[^\W\d].{20,}?\.(?= |$)", section, re.M)
        assert [sentence for sentence in sentences if not find_quote(sentence, section)] == []
