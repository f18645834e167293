"""Keeps what searches have loaded, within one bound on memory."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Any

from django.conf import settings


class BoundedCache:
    """Drops what was used longest ago."""

    def __init__(self) -> None:
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._lock = threading.Lock()

    @property
    def size(self) -> int:
        return sum(size for _, size in self._entries.values())

    def get(self, key: Hashable) -> Any:
        with self._lock:
            if (entry := self._entries.get(key)) is None:
                return None
            self._entries.move_to_end(key)
            return entry[0]

    def put(self, key: Hashable, value: Any, size: int) -> None:
        bound = settings.WOLFMED_SEARCH_CACHE_MB * 2**20
        with self._lock:
            self._entries.pop(key, None)
            if size > bound:
                return
            self._entries[key] = value, size
            excess = self.size - bound
            while excess > 0:
                excess -= self._entries.popitem(last=False)[1][1]

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()


cache = BoundedCache()
