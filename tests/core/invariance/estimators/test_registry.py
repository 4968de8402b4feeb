import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from paretoscope.core import InputError, adapt
from paretoscope.core.environments import report
from paretoscope.core.invariance.candidates import all_subsets
from paretoscope.core.invariance.estimators import ESTIMATORS, estimator, fit
from paretoscope.core.invariance.estimators.registry import Estimator
from paretoscope.core.invariance.estimators.task import Fit
from paretoscope.core.invariance.models import default_scm
from paretoscope.ui.scenes.adaptation.scene import adaptation_scene
from tests.support import plain_estimators
from tests.support.environments import sites, study_of
from tests.support.estimators import fit_all
from tests.support.scenes import check_frame

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

MODEL = default_scm()
POOL = MODEL.source_fits(all_subsets(range(4)))
TRUTH = {"source": POOL[-1], "best": 11}
quick = settings(max_examples=20, deadline=None, derandomize=True)


def draw(n, shift=3.0, repetitions=12, seed=0):
    return MODEL.sample(n, shift, np.random.default_rng(seed), repetitions)


@pytest.mark.parametrize(
    "method", ["two_stage", "cautious", "shrinkage", "target_only", "erm", "aggregation"]
)
@pytest.mark.parametrize(("n", "pool"), [(31, POOL), (100, POOL), (100, POOL[[1, 9, 15]])])
def test_each_estimator_matches_its_plain_twin(method, n, pool):
    X, y = draw(n)
    expected = [
        getattr(plain_estimators, method)(*sample, pool) for sample in zip(X, y, strict=True)
    ]
    assert_allclose(fit(method, X, y, pool).coef, expected, atol=1e-5)


def test_the_source_model_and_the_oracle_need_no_rows():
    fits = fit_all(["source", "oracle"], *draw(0, repetitions=2), POOL, **TRUTH)
    assert_array_equal(fits["source"].coef, POOL[[-1, -1]])
    assert_array_equal(fits["oracle"].coef, POOL[[11, 11]])


@quick
@given(st.integers(0, 10**6), st.integers(22, 90), st.floats(0, 8))
def test_a_batch_equals_its_single_runs(seed, n, shift):
    X, y = draw(n, shift, 3, seed)
    for method, batch in fit_all(ESTIMATORS, X, y, POOL, **TRUTH).items():
        for at in range(3):
            single = fit(method, X[[at]], y[[at]], POOL, **TRUTH)
            assert_allclose(single.coef[0], batch.coef[at], atol=1e-8)


@quick
@given(st.integers(0, 10**6), st.integers(-9, 9))
def test_units_do_not_matter(seed, power):
    X, y = draw(40, seed=seed)
    units, unit = 10.0 ** np.random.default_rng(seed).uniform(-8, 8, 10), 10.0**power
    pool = POOL * unit / units
    scaled = fit_all(ESTIMATORS, X * units, y * unit, pool, source=pool[-1], best=11)
    for method, plain in fit_all(ESTIMATORS, X, y, POOL, **TRUTH).items():
        assert_allclose(scaled[method].coef * units / unit, plain.coef, atol=1e-7)


def test_the_rounds_retell_the_run():
    X, y = draw(40, repetitions=200)
    run = fit("two_stage", X, y, POOL)
    selection = run.selection
    assert_array_equal(selection.accepted, selection.guard_statistic <= selection.guard_threshold)
    assert_array_equal(selection.rounds[0].members, selection.accepted)
    assert len(selection.rounds) > 2
    for number, step in enumerate(selection.rounds):
        running = step.members.any(axis=1)
        gaps = X[:, 20:] @ (POOL - (step.weights @ POOL)[:, None]).swapaxes(1, 2)
        assert_allclose(step.distances[running], (gaps**2).mean(axis=1)[running], atol=1e-10)
        dropped = step.members & (step.distances > step.threshold[:, None])
        assert_array_equal(selection.dropped_in == number, dropped)
        last = running & ~dropped.any(axis=1)
        assert_array_equal(step.weights[last], run.weights[last])
    assert not run.weights[~selection.accepted | (selection.dropped_in >= 0)].any()


@pytest.mark.parametrize("copies", [0, 6])
def test_the_guard_rejects_the_truth_at_its_level(copies):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(4000, 30, 3))[..., [0, 1, 2] + [0] * copies]
    y = X.sum(axis=2) + rng.normal(size=(4000, 30))
    run = fit("two_stage", X, y, np.ones((1, 3 + copies)), alpha=0.1)
    assert run.fell_back.mean() == pytest.approx(0.1, abs=0.015)


@pytest.mark.parametrize("design", ["full", "copy", "zero column", "all zero"])
@pytest.mark.parametrize("response", ["noisy", "exact", "zero"])
def test_degenerate_data_give_finite_and_exact_fits(design, response):
    X, y = draw(30)
    X[..., 3] = {"copy": X[..., 0], "zero column": 0}.get(design, X[..., 3])
    X = X * (design != "all zero")
    y = {"noisy": y, "exact": X @ POOL[11], "zero": 0 * y}[response]
    fits = fit_all(ESTIMATORS, X, y, POOL, **TRUTH)
    assert all(np.isfinite(np.c_[run.coef, run.weights]).all() for run in fits.values())
    assert np.isfinite(fits["two_stage"].selection.guard_statistic).all()
    if response != "noisy":
        for method in ESTIMATORS.keys() - {"source", "oracle"}:
            assert_allclose(np.einsum("rnd,rd->rn", X, fits[method].coef), y, atol=1e-6)


@pytest.mark.parametrize("method", ["shrinkage", "cautious"])
def test_shrinking_gives_least_squares_below_three_coefficients(method):
    X, y = draw(20)
    fits = fit_all([method, "target_only"], X[..., :2], y, POOL[:, :2])
    assert fits[method].fell_back.all()
    assert_array_equal(fits[method].coef, fits["target_only"].coef)


@pytest.mark.parametrize(
    "method", [method for method in ESTIMATORS if ESTIMATORS[method].min_rows(10)]
)
def test_min_rows_is_exactly_what_is_needed(method):
    n = ESTIMATORS[method].min_rows(10)
    assert np.isfinite(fit(method, *draw(n), POOL).coef).all()
    with pytest.raises(
        InputError, match=f"{ESTIMATORS[method].label} estimator needs at least {n} "
    ):
        fit(method, *draw(n - 1), POOL)


@pytest.mark.parametrize(
    ("method", "pool", "message"),
    [
        ("lasso", POOL, "no method"),
        ("oracle", POOL, "`best`"),
        ("source", POOL, "`source`"),
        ("erm", POOL[:, :3], "10 coefficients"),
    ],
)
def test_bad_calls_are_explained(method, pool, message):
    with pytest.raises(InputError, match=message):
        fit(method, *draw(30), pool)


def even_blend(task):
    weights = np.full((task.repetitions, task.m), 1 / task.m)
    return Fit(weights @ task.candidates, weights, np.zeros(task.repetitions, dtype=bool))


def test_a_new_estimator_is_one_function_and_one_line(monkeypatch):
    monkeypatch.setitem(ESTIMATORS, "even", Estimator("even blend", even_blend, lambda d: 0))
    result = adapt([[0], [1], [2]], [1, 3, 5], [[4]], [9], [[], [0]], method="even")
    assert result.coef == pytest.approx([1])
    assert report.to_dict(study_of(sites()), 30)["estimators"]["even"]["error"] > 0
    frame = adaptation_scene(None).frame({"view": "samples", "estimators": ["even"]}, quick=True)
    check_frame(frame)
    assert "even blend" in frame.headline


@pytest.mark.parametrize("method", ["lasso", "", None, ["erm"]])
def test_an_unknown_estimator_is_an_error(method):
    with pytest.raises(InputError, match="no method"):
        estimator(method)
