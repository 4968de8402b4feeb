"""Keeping costly results for as long as the object that they belong to."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, Generic, Self, TypeVar, overload

from cachetools import LRUCache

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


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


class cached_property(Generic[T_co]):
    """A property that is computed once for each object, also on a frozen dataclass.

    On Python 3.11 the one in `functools` has a single lock for all objects of a class, so one
    visitor would wait for another's table. This has none, like that of Python 3.12: two threads
    that ask the same object at once may both compute the value.
    """

    def __init__(self, compute: Callable[[Any], T_co]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, instance: None, owner: type | None = None) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type | None = None) -> T_co: ...
    def __get__(self, instance: object, owner: type | None = None) -> Self | T_co:
        if instance is None:
            return self
        # Python looks in the object's dictionary first, so this is not called again.
        return vars(instance).setdefault(self._name, self._compute(instance))
