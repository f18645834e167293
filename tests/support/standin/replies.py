"""What a stand-in can be told to answer. A bare string means `text`, a dict means `json`."""

import json as jsonlib
import re
import threading
from dataclasses import dataclass, field

from tests.support.needs import shared_file


@dataclass(frozen=True)
class Turn:
    chunks: tuple = ()
    calls: tuple = ()
    # In Gemini's words. None ends the stream with no reason given.
    reason: str | None = "STOP"
    hold: threading.Event | None = None
    hold_after: int = 1
    drops_connection: bool = False
    grounding: dict | None = None


@dataclass(frozen=True)
class Failure:
    status: int
    message: str
    quota: str | None = None
    retry_after: float | None = None


@dataclass(frozen=True)
class Raw:
    body: bytes
    status: int = 200
    content_type: str = "application/json"
    headers: dict = field(default_factory=dict)

    def as_stream(self):
        """A whole JSON reply is a stream of one event."""
        if self.status != 200 or self.content_type != "application/json":
            return self
        event = b"data: %b\r\n\r\n" % b"".join(self.body.splitlines())
        return Raw(event, content_type="text/event-stream")


@dataclass(frozen=True)
class Hang:
    pass


def _chunks(content):
    if not isinstance(content, str):
        return tuple(content)
    words = re.findall(r"\S+\s*|\s+", content)
    size = max(1, min(3, len(words) // 2))
    return tuple("".join(words[start : start + size]) for start in range(0, len(words), size))


def text(content, *, hold=None, hold_after=1):
    """A string, streamed a few words at a time, or a list of the exact chunks.

    With `hold`, a `threading.Event`, the stream stops after `hold_after` chunks until it is set.
    """
    return Turn(_chunks(content), hold=hold, hold_after=hold_after)


def call(name, arguments=None, /, **named):
    return calls((name, {**(arguments or {}), **named}))


def calls(*names_and_arguments, text=""):
    """Parallel calls: `calls(("search", {"query": "a"}), ("search", {"query": "b"}))`."""
    return Turn(_chunks(text), calls=names_and_arguments)


def json(value):
    return Turn((jsonlib.dumps(value, ensure_ascii=False),))


def reading(*wrong_words, difference="Źródło mówi co innego."):
    """A second reader that passes each claim unless it holds one of these words."""

    def verdict(claim):
        is_wrong = any(word in claim["claim"] for word in wrong_words)
        return {
            "number": claim["number"],
            "difference": difference * is_wrong,
            "verdict": "not_proved" if is_wrong else "proved",
        }

    return lambda request: {"readings": list(map(verdict, jsonlib.loads(request.prompt)["claims"]))}


def grounded(answer, *sources):
    """A File Search answer. A source is (its text, its metadata, the words it supports).

    The metadata of an uploaded document is in `gemini.stores.documents[name].metadata`.
    """
    chunks, supports = [], []
    for index, (passage, metadata, supported) in enumerate(sources):
        entries = [{"key": key, "stringValue": value} for key, value in metadata.items()]
        chunks.append({"retrievedContext": {"text": passage, "customMetadata": entries}})
        start = answer.encode().rindex(supported.encode())
        segment = {"endIndex": start + len(supported.encode()), "text": supported}
        segment |= {"startIndex": start} if start else {}
        supports.append({"groundingChunkIndices": [index], "segment": segment})
    grounding = {"groundingChunks": chunks, "groundingSupports": supports}
    return Turn(_chunks(answer), grounding=grounding)


def finish(reason, text=""):
    return Turn(_chunks(text), reason=reason)


def cut_stream(text="", *, cleanly=True):
    """Some text and no finish reason. Unless `cleanly`, the connection breaks too."""
    return Turn(_chunks(text), reason=None, drops_connection=not cleanly)


def hang():
    """No answer until the stand-in is reset."""
    return Hang()


def http_error(status, message="Scripted failure."):
    return Failure(status, message)


def overloaded():
    return Failure(503, "The model is overloaded. Please try again later.")


def minute_quota(retry_after=0.01):
    message = "You exceeded your current quota, please check your plan and billing details."
    return Failure(429, message, "PerMinute", retry_after)


def daily_quota():
    return Failure(429, "You exceeded your current quota.", "PerDay", 20)


def no_credit(status=429):
    return Failure(status, "Your prepayment credits are depleted.")


def recorded(name):
    """A body from the shared Gemini recordings, such as `stream-text.sse`."""
    body = shared_file(f"gemini/{name}").read_bytes()
    if name.endswith(".sse"):
        return Raw(body, content_type="text/event-stream")
    return Raw(body, status=jsonlib.loads(body).get("error", {}).get("code", 200))


def as_reply(value):
    if isinstance(value, str):
        return text(value)
    return json(value) if isinstance(value, dict | list) else value
