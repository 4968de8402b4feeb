import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from paretoscope.core import pareto_mask
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.mu import points_at
from paretoscope.core.pareto.tradeoffs import gain_to_loss, model_space, proper_shares, relations

TABLES = arrays(float, st.tuples(st.integers(1, 12), st.integers(1, 4)), elements=st.integers(0, 6))


@given(TABLES)
def test_ratios_match_their_definition(risks):
    front = risks[pareto_mask(risks)]
    slow = [
        max([(h - o).max() / (o - h).max() for o in front if (h != o).any()], default=0)
        for h in front
    ]
    assert gain_to_loss(front) == pytest.approx(slow)


@given(TABLES)
def test_a_row_is_on_the_front_just_if_none_is_better(risks):
    unbeaten = [not relations(risks, row).better.any() for row in range(len(risks))]
    assert unbeaten == pareto_mask(risks).tolist()


@pytest.mark.parametrize("n_risks", [1, 2, 3, 8])
@pytest.mark.parametrize("p", [0.6, 1, 4])
def test_the_pareto_set_is_the_models_without_a_tuning_error(p, n_risks):
    space = model_space(Shape("lp", p=p, n_risks=n_risks))
    assert (pareto_mask(space.risks) == (space.tuning_errors == 0)).all()


def test_the_quadratic_space_is_its_learning_problem():
    space = model_space(Shape("quadratic"))
    models = space.mixes + space.tuning_errors[:, None] / np.sqrt(2)
    losses = ((models[:, None] - np.eye(2)) ** 2).sum(axis=2) / 2
    assert space.risks == pytest.approx(losses)


def test_on_the_circle_the_ratio_is_the_slope():
    space = model_space(Shape("lp", p=2))
    u = 1 - space.risks[1 : len(space.ratios) - 1]
    assert space.ratios[1:-1] == pytest.approx(u.max(axis=1) / u.min(axis=1))


def test_a_flat_front_is_all_proper_and_a_square_one_mostly_not():
    assert proper_shares(Shape("lp", p=1), 1, range(2, 3)) == pytest.approx([1])
    assert proper_shares(Shape("lp", p=10), 5, range(2, 3)) < 0.2


@pytest.mark.parametrize(
    "shape", [*(Shape("lp", p, 3) for p in (0.6, 1, 2.5)), Shape("quadratic", n_risks=3)]
)
def test_smooth_ratios_are_what_a_search_of_a_dense_sample_approaches(shape):
    space = model_space(shape)
    rows = np.flatnonzero(space.ratios < 6)[::4]
    # A lattice has the long moves, and random neighbours have the short ones in every direction.
    nudges = np.random.default_rng(0).normal(0, 1e-3, (5000, 1, 3))
    near = np.abs(space.mixes[rows] + nudges).reshape(-1, 3)
    nearby = points_at(shape, near / near.sum(axis=1, keepdims=True)).risks
    others = np.r_[shape.front(30_000).risks, nearby] + 1e-9
    searched = gain_to_loss(np.r_[space.risks[rows], others], np.arange(len(rows)))
    assert len(rows) > 2
    assert (searched <= space.ratios[rows] * 1.001).all()
    assert searched == pytest.approx(space.ratios[rows], rel=0.05)


@pytest.mark.parametrize("limit", [3, 5, 20, 100])
@pytest.mark.parametrize("p", [0.6, 1, 1.3, 2.5, 10])
def test_the_proper_share_falls_as_benchmarks_are_added(p, limit):
    assert (np.diff(proper_shares(Shape("lp", p), limit, range(2, 9))) < 0.005).all()


def test_on_the_circle_the_proper_share_is_an_angle():
    angle = np.arctan(5) - np.arctan(1 / 5)
    assert proper_shares(Shape("lp", 2), 5, range(2, 3)) == pytest.approx(
        [angle / (np.pi / 2)], abs=1e-3
    )
