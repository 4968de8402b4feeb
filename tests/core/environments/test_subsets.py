import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from paretoscope.core.environments.losses import Loss, Rows
from paretoscope.core.environments.subsets import robust_tests
from tests.support.environments import cameras, sites, study_of
from tools.report_environments import levels


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.integers(5, 60), min_size=2, max_size=5), st.integers(0, 999))
def test_the_p_values_are_scipys(sizes, seed):
    rng, parts = np.random.default_rng(seed), []
    for size in sizes:
        X = np.column_stack([np.ones(size), rng.normal(size=(size, 2))])
        y = X[:, 1] + rng.uniform(1, 3) * rng.standard_t(3, size) + rng.normal()
        parts.append(Rows(X, y, np.arange(size)))
    subsets = [(), (0,), (0, 1)]
    X, y = np.concatenate([p.X for p in parts]), np.concatenate([p.y for p in parts])
    tests = robust_tests(parts, subsets, np.zeros((3, 3)), Loss(), likeness=0.0)
    for subset, p_value in zip(subsets, tests.p_values, strict=True):
        design = X[:, : len(subset) + 1]
        residuals = y - design @ np.linalg.lstsq(design, y, rcond=None)[0]
        groups = np.split(residuals, np.cumsum(sizes)[:-1])
        lower = min(stats.f_oneway(*groups).pvalue, stats.levene(*groups, center="median").pvalue)
        assert p_value == pytest.approx(min(2 * lower, 1), rel=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("noise", levels.NOISES)
def test_it_keeps_its_level_and_detects_a_change(noise):
    def rate(**change):
        sizes = (200, 200, 200)
        return np.mean([levels.rejects(noise, sizes, seed, **change)[0] for seed in range(300)])

    assert rate() < 0.08
    assert rate(spread=2.0) > 0.9


def test_the_change_is_the_distance_between_the_pooled_fit_and_each_sources_own():
    table = sites()
    study, source = study_of(table), table[table.site != "north"]

    def design(rows, subset):
        return np.column_stack([np.ones(len(rows)), rows[["a", "b", "c"]].iloc[:, list(subset)]])

    def fit(rows, subset):
        return np.linalg.lstsq(design(rows, subset), rows.y, rcond=None)[0]

    for subset, change in zip(study.candidates.subsets, study.stability.changes, strict=True):
        squares = [
            np.mean((design(rows, subset) @ (fit(rows, subset) - fit(source, subset))) ** 2)
            for _, rows in source.groupby("site")
        ]
        assert change == pytest.approx(np.mean(squares) ** 0.5)


def test_the_subsets_with_the_cause_and_without_the_drifting_effect_are_the_most_stable():
    study = study_of(sites(2000))
    assert {study.candidates.subsets[at] for at in study.stability.order[:2]} == {(0,), (0, 2)}


def test_tiny_environments_have_no_stability():
    assert study_of(sites(6)).stability is None


@pytest.mark.parametrize("seed", range(5))
def test_only_what_was_changed_is_a_shift(seed):
    def shifted(table):
        found = study_of(table, target="target").shifts
        return np.array(found.features)[found.is_clear].tolist()

    calm = cameras(noise=0.5, seed=seed)
    step = 2.0 * (calm.site == "target")
    assert shifted(calm) == []
    assert shifted(cameras(seed=seed)) == ["camera"]
    assert shifted(calm.assign(a=calm.a + step, y=calm.y + step, camera=calm.camera + step)) == [
        "a"
    ]
