"""Keeping costly results for as long as the object that they belong to."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class Cache:
    """Up to `size` results; the least recently used one is dropped first. Threads may share it.

    Use `functools.lru_cache` for results that all visitors share. Use this for results about one
    visitor's data, which must go when that data does.

    >>> cache = Cache(10)
    >>> cache.get("sum", lambda: 1 + 1), cache.get("sum", lambda: 0)
    (2, 2)
    """

    def __init__(self, size: int) -> None:
        self._results: LRUCache[Hashable, Any] = LRUCache(size)
        self._lock = Lock()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._results

    def __reduce__(self) -> tuple[type["Cache"], tuple[int]]:
        """A copied or pickled cache starts empty."""
        return Cache, (int(self._results.maxsize),)

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The result kept under `key`, computed first if there is none."""
        with self._lock:
            if key in self._results:
                return self._results[key]
        # Outside the lock, so that a long computation holds up no other thread.
        result = compute()
        with self._lock:
            self._results[key] = result
        return result
