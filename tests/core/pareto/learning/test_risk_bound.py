import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.learning.learners import erm
from paretoscope.core.pareto.learning.risk_bound import estimation_term, front_solver, guarantee
from paretoscope.core.pareto.targets import Target, target_study
from tests.support import brute


@pytest.mark.parametrize(
    "target",
    [
        Target(Shape("lp", 4)),
        Target(Shape("lp", 0.6), w=0.1),
        Target(Shape("lp", 2, 3)),
        Target(Shape("lp", 4), "approximate"),
    ],
)
@pytest.mark.parametrize("delta", [0.05, 0.5])
def test_the_bound_fails_in_at_most_a_share_delta_of_runs(target, delta):
    rng, study = np.random.default_rng(0), target_study(target)
    q = target(study.risks)
    for t in (0.01, 0.1):
        members = front_solver(target.shape).cover(t, effort="quick").indices
        for n in (30, 1000, 10**6):
            chosen = erm(brute.sample_risks(q[members, None], [1], n, 300, rng), rng)
            bound = guarantee(target, [t]).pareto(n, delta=delta).total[0]
            assert (q[members][chosen] - q.min() > bound).mean() <= delta


def test_the_estimation_term_by_hand():
    assert estimation_term(8, 100, delta=0.1) == pytest.approx(math.sqrt(2 * math.log(160) / 100))


@settings(max_examples=15, deadline=None, derandomize=True)
@given(p=st.floats(0.6, 10), w=st.floats(0, 1))
def test_on_a_curve_the_pareto_bound_is_never_above_the_euclidean(p, w):
    found = guarantee(Target(Shape("lp", p), w=w), np.geomspace(0.002, 0.5, 12))
    assert (found.modulus <= found.ts + 1e-9).all()
    assert (found.pareto(100).total <= found.euclidean(100).total).all()
    best = [found.pareto(n).best for n in (10, 1000, 10**5)]
    assert best == sorted(best, reverse=True)


def test_one_benchmark_leaves_only_the_modulus_at_zero():
    found = guarantee(Target(Shape("lp", n_risks=1), "approximate"), [0.0])
    assert found.pareto(10).total[0] == found.one_benchmark > 0
    # The model best on the first benchmark is (0, 1), and the target's best is the midpoint.
    alone = guarantee(Target(Shape("lp", 4)), [0.1]).one_benchmark
    assert alone == pytest.approx(0.5 - (1 - 2**-0.25))


@pytest.mark.parametrize(
    ("size", "n", "delta"), [(0, 5, 0.1), (2, 0, 0.1), (2, 1.5, 0.1), (2, 5, 1)]
)
def test_bad_input(size, n, delta):
    with pytest.raises(InputError):
        estimation_term(size, n, delta=delta)
