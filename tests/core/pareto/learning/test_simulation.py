import numpy as np
import pytest

from paretoscope.core import InputError
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.learning.learners import erm
from paretoscope.core.pareto.learning.simulation import ExcessCurve, ExcessSeries, simulate
from paretoscope.core.pareto.learning.tasks import (
    COVER_LEARNERS,
    LEARNERS,
    Models,
    Task,
    candidates,
    smooth_task,
)
from tests.support import brute

L4 = Shape("lp", p=4)


@pytest.mark.parametrize(
    ("w", "expected"),
    [
        (0.5, [[0.021, 0.010], [0.050, 0.016], [0.031, 0.011]]),
        (0.0, [[0.072, 0.031], [0.019, 0.002], [0.046, 0.009]]),
    ],
)
def test_covers_of_eight_models(w, expected):
    task = smooth_task(L4, w=w)
    means = [
        simulate(task, cover, [10, 100], size=8, repetitions=4000).mean for cover in COVER_LEARNERS
    ]
    assert np.array(means) == pytest.approx(np.array(expected), rel=0.1, abs=0.0005)


def test_exponential_weights_and_the_overtaking():
    task, ns = smooth_task(L4), [10, 100, 1000, 10_000, 10**6]
    weights = simulate(task, "weights", ns).mean
    assert weights[:4] == pytest.approx([0.025, 0.009, 0.003, 0.001], rel=0.1)
    assert 0 < weights[4] < weights[3]
    pareto, everything = (simulate(task, one, [20, 200]).mean for one in ("pareto", "all"))
    assert (pareto < everything).tolist() == [True, False]


def test_adaptive_erm_admits_models_of_equal_depth_by_mean():
    models = smooth_task(L4, c=4).models
    layers = models.adaptive_order[len(models.front) :].reshape(4, 15)
    assert (np.diff(models.risks[layers].mean(axis=2)) >= 0).all()


def test_adaptive_erm_passes_the_floor():
    task, ns = smooth_task(L4, c=4), [100, 900, 10_000]  # The best model joins at n = 961.
    assert task.floor == pytest.approx(0.057, abs=0.001)
    assert simulate(task, "adaptive", ns).mean == pytest.approx([0.066, 0.015, 0.001], rel=0.15)
    assert simulate(task, "pareto", ns).mean[-1] == pytest.approx(task.floor, abs=0.003)


def test_adaptive_erm_ends_at_a_weakly_dominated_best_model():
    task = Task(Models([[0, 0], [0, 1]]), np.array([[1.0], [0.0]]), np.ones(1))
    assert simulate(task, "adaptive", [1, 100]).mean.tolist() == [0, 0]
    assert simulate(task, "front", [1, 100]).mean.tolist() == [1, 1]


@pytest.mark.parametrize("n_risks", [2, 8])
def test_the_fast_rate_has_its_constant(n_risks):
    task = smooth_task(Shape("quadratic", n_risks=n_risks), w=0.4)
    scaled = simulate(task, "weights", [10**4, 10**6], repetitions=600).mean * [10**4, 10**6]
    assert scaled == pytest.approx((1 - task.weights @ task.weights) / 2, rel=0.12)


@pytest.mark.parametrize("n", [3, 20, 21, 60, 500])
@pytest.mark.parametrize(("n_risks", "w"), [(2, 0.5), (2, 0.0), (2, 0.98), (3, 0.2)])
@pytest.mark.parametrize("learner", ["euclidean", "all"])
def test_shared_random_numbers_agree_with_exact_sampling(learner, n_risks, w, n):
    task, rng = smooth_task(Shape("lp", 4, n_risks), w=w), np.random.default_rng(1)
    rows = candidates(task, learner)
    exact = task.excess[rows][
        erm(brute.sample_risks(task.rates[rows], task.weights, n, 1500, rng), rng)
    ]
    curve = simulate(task, learner, [n], repetitions=4000)
    error = np.hypot(exact.std() / np.sqrt(1500), curve.standard_error[0])
    assert curve.mean[0] == pytest.approx(exact.mean(), abs=3.5 * error)


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_small_move_changes_a_curve_little(learner):
    near, far = (simulate(smooth_task(L4, w=w), learner, [10, 300]) for w in (0.3, 0.3001))
    assert near.mean == pytest.approx(far.mean, rel=0.01)
    assert simulate(smooth_task(L4, w=0.3), learner, [300]).mean[0] == near.mean[1]


@pytest.mark.parametrize(
    "call",
    [
        lambda: simulate(smooth_task(L4), "oracle", [10]),
        lambda: simulate(smooth_task(L4), "all", [0]),
        lambda: simulate(smooth_task(L4), "all", [10], repetitions=0),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(InputError):
        call()


def test_several_targets_give_the_mean_of_their_curves():
    tasks = [smooth_task(Shape("lp", p=4), w=w) for w in (0.1, 0.5, 1.0)]
    together = simulate(tasks, "pareto", [5, 200], repetitions=3000)
    apart = [simulate(task, "pareto", [5, 200], repetitions=3000, seed=1) for task in tasks]
    expected = np.mean([curve.mean for curve in apart], axis=0)
    assert (abs(together.mean - expected) < 4 * together.standard_error).all()
    assert together.best == pytest.approx(np.mean([curve.best for curve in apart]))
    for unfit in ([], [tasks[0], smooth_task(Shape("lp", p=2))]):
        with pytest.raises(InputError, match="same models"):
            simulate(unfit, "pareto", [5])


def test_samples_for_a_goal():
    ns = np.array([1, 100, 10_000])
    curve = ExcessCurve(ns, *[ns**-0.5] * 2, 1, 1, 0.0)
    assert [curve.samples_for(goal) for goal in (2, 0.5, 0.02, 0.001)] == [1, 4, 2500, None]


def series(means, standard_error):
    means, errors = np.array(means), np.full(len(means), standard_error)
    return ExcessSeries(np.arange(len(means)), means, errors, 100)


def test_a_clear_gain_is_beyond_the_noise():
    mine, rival = series([1, 1.9, 2.1, 3], 0.1), series([2, 2, 2, 2], 0.1)
    assert mine.gain_over(rival).sign.tolist() == [1, 0, 0, -1]
    assert (mine.leads_until(rival), mine.trails_from(rival)) == (0, 3)
    assert (mine.leads_until(mine), mine.trails_from(mine)) == (None, None)


def test_a_difference_at_one_point_of_curves_that_coincide_is_no_lead():
    mine, rival = series([2, 1, 3, 2], 0.1), series([2, 2, 2, 2], 0.1)
    assert (mine.leads_until(rival), mine.trails_from(rival)) == (None, None)


def test_a_clear_gain_is_over_five_percent_and_more_than_rounding():
    gain = series([0.96, 0.94, 0], 0).gain_over(series([1, 1, 1e-12], 0))
    assert gain.sign.tolist() == [0, 1, 0]


def test_a_goal_is_never_reached_only_if_the_best_model_misses_it():
    curve = ExcessCurve(np.array([1, 10]), *[np.array([0.5, 0.2])] * 2, 1, 1, best=0.1)
    assert [curve.never_reaches(goal) for goal in (0.3, 0.15, 0.05)] == [False, False, True]
