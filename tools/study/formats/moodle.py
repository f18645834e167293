"""Moodle XML."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from django.template.defaultfilters import linebreaksbr

from tools.study.models import Question, Test

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def moodle_xml(test: Test) -> bytes:
    quiz = Element("quiz")
    category = SubElement(SubElement(quiz, "question", type="category"), "category")
    # A single slash would start a subcategory.
    _text(category, "$course$/top/" + test.title.replace("/", "//"))
    quiz.extend(map(_question, test.questions.all()))
    indent(quiz)
    document: bytes = tostring(quiz, encoding="utf-8", xml_declaration=True)
    return document


def _question(question: Question) -> Element:
    element = Element("question", type="multichoice")
    _text(SubElement(element, "name"), question.stem[:80])
    _html(element, "questiontext", question.stem)
    citation = question.citation
    source = f"„{citation.quote}” ({citation.where})" if citation else ""
    _html(element, "generalfeedback", f"{question.explanation}\n{source}".strip())
    right, wrong = len(question.correct), len(question.options) - len(question.correct)
    SubElement(element, "single").text = "true" if right == 1 else "false"
    # Moodle would not keep "all of the above" or "A and B" meaningful.
    SubElement(element, "shuffleanswers").text = "false"
    SubElement(element, "answernumbering").text = "ABCD"
    for index, option in enumerate(question.options):
        # With several keys, ticking everything must not earn the full mark.
        share = 100 / right if index in question.correct else 0 if right == 1 else -100 / wrong
        _html(element, "answer", option).set("fraction", f"{share:.7g}")
    return element


def _html(parent: Element, tag: str, text: str) -> Element:
    element = SubElement(parent, tag, format="html")
    _text(element, linebreaksbr(text))
    return element


def _text(parent: Element, text: str) -> None:
    SubElement(parent, "text").text = _NOT_IN_XML.sub("", text)
