import pickle

from paretoscope.core.caching import Cache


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
