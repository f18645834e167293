"""A well-behaved model for the tools' requests: `gemini.responder = tutor`.

It reads only what it is sent. Its questions blank out a word of a sentence, so that it can later
tell the right option from the passage alone. It translates by writing in capitals.
"""

import json
import re
from itertools import product

from resources.text.language import detect_language
from resources.text.sentences import sentence_spans
from tools.checks.terms import is_stop_word

BLANK = "_____"
_WORD = re.compile(r"\b[^\W\d_]{5,}\b")
_SYLLABLES = ["ba", "do", "fi", "gu", "ko", "lu", "mi", "no", "pu", "ra", "su", "wi"]
_INVENTED = ["".join(parts) + "n" for parts in product(_SYLLABLES, repeat=3)]
_PASSAGE = re.compile(r'<passage id="(\d+)"[^>]*>\n(.*?)\n</passage>', re.S)


def tutor(request):
    """The reply, or None for a request that no tool made."""
    if request.system.startswith("You summarise"):
        return summary(request)
    answer = _ANSWERS.get(kind_of(request))
    return answer(request) if answer else None


def kind_of(request):
    """Of a structured request: "questions", "verdicts", "cards" or "blocks"."""
    return next(iter(request.schema.get("properties", {})), None) if request.schema else None


def questions(request):
    wrong_count = int(re.search(r"exactly (\d) `wrong_answers`", request.system)[1])
    return {
        "questions": [
            {
                "passage": passage,
                "quote": sentence if passage else "",
                "question": stem,
                "right_answer": word,
                "wrong_answers": [
                    _SYLLABLES[n] + word[:1:-1].lower() + "a" * n for n in range(wrong_count)
                ],
                "explanation": word,
            }
            for passage, sentence, stem, word in _facts(request)
        ]
    }


def cards(request):
    return {
        "cards": [
            {"passage": passage, "quote": sentence if passage else "", "front": stem, "back": word}
            for passage, sentence, stem, word in _facts(request)
        ]
    }


def verdicts(request):
    data = json.loads(request.prompt)
    texts = {passage["id"]: passage["text"] for passage in data.get("passages", [])}
    found = []
    for question in data["questions"]:
        known = texts.get(question["passage"], " ".join(_INVENTED))
        right = [
            letter
            for letter, option in question["options"].items()
            if re.search(rf"\b{re.escape(option)}\b", known)
        ]
        answer, others = "".join(right[:1]), right[1:]
        found.append({"number": question["number"], "answer": answer, "also_defensible": others})
    return {"verdicts": found}


def blocks(request):
    def shouted(match):
        # Short words stay, as units must.
        return match[0].upper()

    return {
        "blocks": [
            {"number": block["number"], "text": _WORD.sub(shouted, block["text"])}
            for block in json.loads(request.prompt)["blocks"]
        ]
    }


def summary(request):
    most = int(re.search(r"to (\d+) words", request.system)[1])
    cited = [
        (number, sentence)
        for number, text in _PASSAGE.findall(request.prompt)
        for sentence in _sentences(text)
        if sentence.endswith(".") and "[" not in sentence
    ]
    chosen = []
    for number, sentence in cited[:: max(1, len(cited) * 10 // most)] + cited:
        length = sum(len(each.split()) for _, each in chosen) + len(sentence.split())
        if length <= most and (number, sentence) not in chosen:
            chosen.append((number, sentence))
    return " ".join(f"{sentence} [[{number}: {sentence}]]" for number, sentence in chosen)


def _facts(request):
    """The passage's id, a sentence, a question on it and its answer."""
    data = json.loads(request.prompt)
    asked = data.get("already_asked", [])
    language = "en" if " in English." in request.system else "pl"
    if "passages" not in data:
        start = (int(data["part"].split()[0]) * 40 + len(asked)) * 3
        for index in range(start, start + 3 * data["count"], 3):
            first, second, word = _INVENTED[index : index + 3]
            yield "", "", f"{first} {second} {BLANK}?", word
        return
    fresh = {
        passage["id"]: [fact for fact in _gaps(passage["text"], language) if fact[1] not in asked]
        for passage in data["passages"]
    }
    ordered = [(p["id"], *fact) for p in data["passages"] for fact in fresh[p["id"]][: p["write"]]]
    spare = [(p["id"], *fact) for p in data["passages"] for fact in fresh[p["id"]][p["write"] :]]
    yield from (ordered + spare)[: data["count"]]


def _gaps(text, language):
    for sentence in _sentences(text):
        words = [word for word in _WORD.findall(sentence) if not is_stop_word(word, language)]
        starts = [word[:4].lower() for word in words]
        unique = [word for word in words if starts.count(word[:4].lower()) == 1]
        if not unique:
            continue
        word = max(unique, key=len)
        stem = re.sub(rf"\b{word}\b", BLANK, " ".join(sentence.replace("**", "").split()))
        if detect_language(text) not in (language, ""):
            # It knows no other language, so it asks with the sentence's terms in quotation marks.
            stem = f"„{' '.join(each for each in words if each != word)} {BLANK}”?"
        yield sentence, stem, word


def _sentences(text):
    sentences = (text[start:end].lstrip("-* ") for start, end in sentence_spans(text))
    return [each for each in sentences if 20 <= len(each) <= 400 and each[0] not in "#|"]


_ANSWERS = {"questions": questions, "verdicts": verdicts, "cards": cards, "blocks": blocks}
