import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Barrier

from paretoscope.core.caching import Cache, cached_property


def test_the_least_recently_used_result_is_dropped():
    cache = Cache(2)
    for key in "abac":
        cache.get(key, key.upper)
    assert [key in cache for key in "abc"] == [True, False, True]


def test_a_computation_may_use_its_own_cache():
    cache = Cache(2)
    assert cache.get("outer", lambda: cache.get("inner", lambda: 1) + 1) == 2


def test_a_pickled_cache_comes_back_empty():
    cache = Cache(2)
    cache.get("a", lambda: 1)
    assert pickle.loads(pickle.dumps(cache)).get("a", lambda: 2) == 2


@dataclass(frozen=True)
class Visitor:
    work: object

    @cached_property
    def answer(self):
        return self.work()


def test_a_property_is_computed_once_for_each_object():
    numbers = iter(range(10))
    first, second = Visitor(numbers.__next__), Visitor(numbers.__next__)
    assert [first.answer, second.answer, first.answer, second.answer] == [0, 1, 0, 1]


def test_two_objects_compute_the_same_property_at_the_same_time():
    both_inside = Barrier(2, timeout=10)
    with ThreadPoolExecutor(2) as threads:
        answers = threads.map(lambda _: Visitor(both_inside.wait).answer, range(2))
        assert sorted(answers) == [0, 1]
