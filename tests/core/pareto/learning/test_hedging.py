import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.learning.hedging import (
    bulge,
    dictionary,
    target_excess,
    tie_weight,
    worst_excess,
)


@pytest.mark.parametrize(
    ("p", "selecting", "hedging"),
    [
        (1, (0.0543, 0.0170, 0.00538), (0.0543, 0.0170, 0.00538)),
        (1.2, (0.0462, 0.0118, 0.00272), (0.0379, 0.00996, 0.00134)),
        (2, (0.0301, 0.00854, 0.00250), (0.0298, 0.00346, 0.000353)),
    ],
)
def test_the_worst_excess_is_the_documented_one(p, selecting, hedging):
    found = worst_excess(p, (10, 100, 1000))
    assert found.selecting == pytest.approx(selecting, rel=0.004)
    assert found.hedging == pytest.approx(hedging, rel=0.004)


@pytest.mark.parametrize(("p", "n", "w"), [(1.2, 11, 0.35), (2, 100, 0.67), (3, 31, 0.9)])
def test_the_sums_agree_with_a_simulation_that_searches_the_front(p, n, w):
    counts, times = np.unique(np.random.default_rng(0).binomial(n, w, 400_000), return_counts=True)
    found, best = target_excess(p, n), (dictionary(p) @ [w, 1 - w]).min()
    front = Shape("lp", p=p).front(8001).risks
    for models, excess in ((dictionary(p), found.selecting), (front, found.hedging)):
        chosen = models[(np.c_[counts, n - counts] @ models.T).argmin(axis=1)]
        simulated = np.average(chosen @ [w, 1 - w], weights=times) - best
        assert excess[round(1000 * w)] == pytest.approx(simulated, abs=3e-4)


@pytest.mark.parametrize("p", [1.2, 2, 3])
def test_hedging_has_the_fast_rate_and_selecting_the_slow_one(p):
    found = worst_excess(p, (1000, 10_000))
    assert 10_000 * found.hedging[1] == pytest.approx(2 ** (-1 / p) / (2 * (p - 1)), rel=0.01)
    assert found.selecting[0] / found.selecting[1] == pytest.approx(10**0.5, rel=0.06)


@given(st.floats(1, 6), st.floats(0, 1))
def test_the_best_point_is_on_the_front_and_nothing_there_beats_it(p, w):
    found = bulge(p, w)
    assert ((1 - np.array(found.point)) ** p).sum() == pytest.approx(1)
    first = np.linspace(0, 1, 200)
    scores = w * first + (1 - w) * (1 - first**p) ** (1 / p)
    assert found.point_risk <= min(1 - scores.max(), found.member_risk) + 1e-9
    tied = dictionary(p)[:2] @ [tie_weight(p), 1 - tie_weight(p)]
    assert tied[0] == pytest.approx(tied[1])


@pytest.mark.parametrize(
    ("call", "arguments", "cause"),
    [
        (target_excess, (0.8, 10), "p of 1 or more"),
        (target_excess, (float("nan"), 10), "p of 1 or more"),
        (target_excess, (2, 0), "whole number"),
        (target_excess, (2, 10_001), "at most 10,000"),
        (bulge, (2, 1.5), "from 0 to 1"),
    ],
)
def test_bad_input_is_refused(call, arguments, cause):
    with pytest.raises(InputError, match=cause):
        call(*arguments)
