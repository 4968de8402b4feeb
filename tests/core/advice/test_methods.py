import json
from itertools import combinations

import moocore
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope import core
from paretoscope.core.advice.methods import METHODS, Method, from_order
from paretoscope.core.examples import example_table
from tests.support.advice import FIVE, cover, small_rows, table_of

methods = st.sampled_from(["cover", "portfolio", "mean"])
scales = st.sampled_from(["raw", "range", "rank"])


def radius(rows, names):
    """The promise, straight from the scores and against every model."""
    return max(
        min(max(np.subtract(other, rows[name])) for name in names) for other in rows.values()
    )


@given(small_rows(), st.integers(1, 9), methods)
def test_the_radius_is_true_and_a_proof_is_never_wrong(rows, size, method):
    result = cover(table_of(rows), size, method=method)
    least = min(radius(rows, names) for names in combinations(rows, min(size, len(rows))))
    assert len(set(result.models)) == len(result.models) <= size
    assert result.radius == pytest.approx(radius(rows, result.models), abs=1e-12)
    assert result.is_optimal or method != "cover"
    assert not result.is_optimal or result.radius == pytest.approx(least, abs=1e-12)
    needed = [name for name in result.models if name not in result.filled]
    assert radius(rows, needed) == pytest.approx(result.radius, abs=1e-12)


@given(small_rows(), st.integers(0, 12))
def test_a_cover_at_t_is_the_shortest_list(rows, tenths):
    t = tenths / 10
    result = cover(table_of(rows), t=t)
    assert radius(rows, result.models) <= t + 1e-9
    shorter = combinations(rows, len(result.models) - 1)
    assert all(radius(rows, names) > t + 1e-9 for names in shorter if names)
    assert result.size_bound == len(result.models)


@given(small_rows(), st.integers(0, 12), st.sampled_from(["portfolio", "mean"]))
def test_other_methods_take_the_shortest_start_that_reaches_t(rows, tenths, method):
    table, t = table_of(rows), tenths / 10
    starts = (cover(table, size, method=method) for size in range(1, 9))
    first = next(start for start in starts if start.radius <= t + 1e-9)
    assert cover(table, t=t, method=method).models == first.models


@given(small_rows(), st.integers(1, 4), methods, scales)
def test_row_order_does_not_matter_and_own_gaps_hold(rows, size, method, scale):
    result, mirrored = (
        cover(table_of(dict(items)), size, method=method, scale=scale)
        for items in (rows.items(), reversed(rows.items()))
    )
    record = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert record == mirrored.to_dict()
    allowed = np.array(list(record["radius_by_benchmark"].values())) + 1e-9
    for other in rows.values():
        assert any((np.subtract(other, rows[name]) <= allowed).all() for name in result.models)


@pytest.mark.parametrize("method", ["cover", "portfolio", "mean"])
def test_on_the_example_the_radius_is_the_additive_epsilon(method):
    table = example_table()
    result = cover(table, method=method)
    scores = table.scores[table.benchmarks]
    epsilon = moocore.epsilon_additive(-scores.loc[result.models].to_numpy(), -scores.to_numpy())
    assert result.radius == pytest.approx(epsilon)
    assert method == "portfolio" or scores.loc[result.models].mean(axis=1).is_monotonic_decreasing


def test_a_spare_budget_is_filled():
    result = cover(table_of(FIVE), 3)
    assert (result.models, result.filled, result.radius) == (["B", "D", "A"], ["A"], 4)


def test_members_tell_their_strength_deficit_and_share():
    b, d = cover(table_of(FIVE), 2).members
    assert (b.name, b.strength) == ("B", "within 4 points of the best on a")
    assert (b.deficit, b.stands_for, d.stands_for) == ("50 points behind the best on b", 2, 1)


def test_a_deficit_is_judged_on_the_scale_and_told_in_own_units():
    rows = {"A": (90, 3), "B": (70, 1), "C": (10, 2)}
    table = table_of(rows, units=["percent", "seconds"], lower="b")
    members = {member.name: member for member in cover(table).members}
    assert members["A"].deficit == "2 seconds behind the best on b"
    assert members["B"].strength == "best on b"


def test_a_radius_of_half_the_range_promises_nothing():
    assert cover(table_of({"A": (100, 0), "B": (0, 100)}), 1).promises_nothing
    assert not cover(table_of(FIVE), 2).promises_nothing
    assert not cover(table_of({"A": (1, 1), "B": (1, 1)})).promises_nothing


@pytest.mark.parametrize("method", ["cover", "mean"])
@pytest.mark.parametrize(
    "options", [{"size": 0}, {"size": 2.5}, {"t": -1}, {"t": np.nan}, {"effort": "hard"}]
)
def test_bad_settings_are_refused(options, method):
    with pytest.raises(core.InputError, match="must be"):
        cover(table_of(FIVE), method=method, **options)


def test_a_data_frame_will_do_for_a_table():
    assert cover(table_of(FIVE).scores, 2).models == ["B", "D"]


def test_an_endless_search_by_mean_is_refused():
    rows = "".join(f"m{i},{i},{50_000 - i}\n" for i in range(50_000))
    with pytest.raises(core.InputError, match="Raise t, or choose by cover"):
        cover(f"model,a,b\n{rows}".encode(), t=0, method="mean")


@pytest.mark.parametrize("method", METHODS)
@given(rows=small_rows(), size=st.integers(1, 4))
def test_a_list_keeps_to_its_size_and_holds_the_kept_model(method, rows, size):
    result = cover(table_of(rows), size, method=method, keep=["m0"])
    assert "m0" in result.models
    assert len(set(result.models)) == len(result.models) <= size
    assert result.radius == pytest.approx(radius(rows, result.models))
    if method == "cover":
        assert set(result.models) <= {"m0", *result.pareto}


@pytest.mark.parametrize("method", METHODS)
@given(rows=small_rows(), tenths=st.integers(0, 5))
def test_a_list_reaches_its_t(method, rows, tenths):
    result = cover(table_of(rows), t=tenths / 10, method=method)
    assert radius(rows, result.models) <= tenths / 10 + 1e-9


def test_one_function_and_one_entry_make_a_method(monkeypatch):
    def best_on_b(comparison, size):
        return np.argsort(comparison.risks[:, 1])[:size]

    monkeypatch.setitem(METHODS, "b", Method("best on b", from_order(best_on_b)))
    result = cover(table_of(FIVE), 2, method="b")
    assert (result.models, result.radius, result.method_label) == (["E", "D"], 50, "best on b")


@pytest.mark.parametrize("rows", ["A,0.3,0.4\nB,0.4,0.3", "A,0.4,0.3\nB,0.3,0.4", "B,8,6\nA,6,8"])
@pytest.mark.parametrize("asked", [{"size": 1}, {"t": 2}, {"size": 1, "method": "mean"}])
def test_the_earlier_name_wins_a_tie(rows, asked):
    assert cover(f"model,a,b\n{rows}\n".encode(), **asked).models == ["A"]


@given(small_rows(), st.integers(1, 9))
def test_a_cover_is_filled_up_with_different_points_of_the_front(rows, size):
    result = cover(table_of(rows), size)
    points = {rows[name] for name in result.models}
    assert len(points) == len(result.models) == min(size, len({rows[n] for n in result.pareto}))


def test_t_alone_asks_for_the_smallest_cover_and_weights_steer_the_mean():
    assert core.recommend(table_of(FIVE), t=4).method == "cover"
    assert core.recommend(table_of(FIVE), 1, method="mean", weights={"b": 9}).models == ["D"]
