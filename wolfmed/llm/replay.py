"""Finished replies are kept, so that a run restarted after a crash does not pay for them again."""

import hashlib
import threading
from collections import Counter
from typing import Protocol

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from wolfmed.llm.messages import ModelMessage, Request

REPLY = TypeAdapter(ModelMessage)


class ReplyStore(Protocol):
    def get(self, key: str) -> str | None: ...

    def put(self, key: str, value: str) -> None: ...


class Replays:
    def __init__(self, model: str, store: ReplyStore | None) -> None:
        self._model = model
        self._store = store
        self._times_asked: Counter[bytes] = Counter()
        self._lock = threading.Lock()

    def next_key(self, request: Request) -> str:
        """Returns the key for this request's reply. A repeat gets a new key, and a new reply."""
        digest = hashlib.sha256(to_json([self._model, request], bytes_mode="base64")).digest()
        with self._lock:
            self._times_asked[digest] += 1
            return hashlib.sha256(b"%d:%b" % (self._times_asked[digest], digest)).hexdigest()

    def get(self, key: str) -> ModelMessage | None:
        saved = None if self._store is None else self._store.get(key)
        try:
            return None if saved is None else REPLY.validate_json(saved)
        except ValidationError:
            return None

    def put(self, key: str, reply: ModelMessage) -> None:
        if self._store is not None:
            self._store.put(key, REPLY.dump_json(reply).decode())
