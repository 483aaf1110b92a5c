"""A cache of bounded weight, for threads to share."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Recent(Generic[Key, Value]):
    """What was put in longest ago is the first to leave, and the newest always stays.

    Readers take no lock.
    """

    def __init__(self, most: int, weigh: Callable[[Value], int] = lambda _: 1) -> None:
        self._most, self._weigh, self._weight = most, weigh, 0
        self._kept: OrderedDict[Key, tuple[Value, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Key) -> Value | None:
        return kept[0] if (kept := self._kept.get(key)) else None

    def put(self, key: Key, value: Value) -> Value:
        weight = self._weigh(value)
        with self._lock:
            self._remove(key)
            self._weight += weight
            while self._kept and self._weight > self._most:
                self._remove(next(iter(self._kept)))
            self._kept[key] = value, weight
        return value

    def forget(self, key: Key) -> None:
        with self._lock:
            self._remove(key)

    def _remove(self, key: Key) -> None:
        if kept := self._kept.pop(key, None):
            self._weight -= kept[1]
