"""What tests of the study tools share: a context, made-up sources and a model that errs."""

import json
import random
from itertools import product

from django.test import RequestFactory

from resources.passages import Passage
from resources.scope import Scope
from tests.support import tutor
from tools.artifacts import render_artifacts
from tools.base import ToolContext
from wolfmed.llm.client import ModelClient
from wolfmed.llm.providers import get_provider

_NAMES = ["".join(letters) + "l" for letters in product(*["bdfgmnpstw", "aeou"] * 2, "bdmpt", "ao")]
random.Random(0).shuffle(_NAMES)


class Progress:
    def __init__(self):
        self.steps = []
        self.lines = []

    def advance(self, done, total):
        self.steps.append((done, total))

    def log(self, message, *, technical=False):
        self.lines.append(message)

    def check(self):
        pass


class Replies(dict):
    put = dict.__setitem__


def context_of(user, room, *attached, searchable=(), request="", key="run", store=None, **limits):
    """With a model if the `gemini` fixture is in use."""
    provider = get_provider()
    scope = Scope(room, (*attached, *searchable), attached, **limits)
    model = provider and ModelClient(provider, store=store)
    return ToolContext(user, scope, model, Progress(), request, key)


def facts(count, start=0):
    """Sentences that share no term, so that none repeats another."""
    names = _NAMES[4 * start : 4 * (start + count)]
    return [
        f"{a.title()} oraz {b} są przy {c} jak {d}owym."
        for a, b, c, d in zip(*[iter(names)] * 4, strict=True)
    ]


def dose_lines(count, start=0):
    """A list of made-up drugs, each with its dose in a made-up disease."""
    return "\n".join(
        f"- {_NAMES[2 * n].title()}: {5 * (1 + n % 97)} mg doustnie w {_NAMES[2 * n + 1]}ozie"
        for n in range(start, start + count)
    )


def book(pages, *, uri="material://book", facts_a_page=6, start=0):
    texts = (" ".join(facts(facts_a_page, start + page * facts_a_page)) for page in range(pages))
    return [Passage(uri, "Book", 1, "pl", n, n + 1, "", "", text) for n, text in enumerate(texts)]


class Faulty:
    """Makes 60% of keys the longest and plants faults. Its second reading is honest."""

    def __init__(self):
        self.planted = {"quote": set(), "key": set(), "second": set(), "repeat": set()}

    def __call__(self, request):
        if tutor.kind_of(request) != "questions":
            return tutor.tutor(request)
        rng = random.Random(request.prompt)
        written = []
        for question in tutor.questions(request)["questions"]:
            if rng.random() < 0.6:
                question["wrong_answers"] = [each[:8] for each in question["wrong_answers"]]
            written += self._spoiled(question, rng.random())
        return {"questions": written}

    def _spoiled(self, question, chance):
        stem, right, wrong = (question[k] for k in ("question", "right_answer", "wrong_answers"))
        if chance < 0.05:
            self.planted["quote"].add(stem)
            return [{**question, "quote": "Tego zdania nie ma w żadnym źródle."}]
        if chance < 0.10:
            self.planted["key"].add((stem, wrong[0]))
            return [{**question, "right_answer": wrong[0], "wrong_answers": [right, *wrong[1:]]}]
        if chance < 0.13:
            self.planted["second"].add((stem, also_true := stem.split()[2]))
            return [{**question, "wrong_answers": [also_true, *wrong[1:]]}]
        if chance < 0.18:
            self.planted["repeat"].add(stem)
            return [question, {**question, "question": f"Uzupełnij zdanie: {stem}"}]
        return [question]


def sent(gemini, kind):
    """The data of each request of one kind."""
    return [json.loads(each.prompt) for each in gemini.requests if tutor.kind_of(each) == kind]


def shown(user, *artifacts):
    request = RequestFactory().get("/")
    request.user = user
    return render_artifacts(request, artifacts)
