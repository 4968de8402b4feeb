import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from paretoscope.core.environments.inputs import Rows
from paretoscope.core.environments.subsets.robust_test import robust_tests
from tools.report_environments import levels


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.integers(5, 60), min_size=2, max_size=5), st.integers(0, 999))
def test_the_p_values_are_scipys(sizes, seed):
    rng, parts = np.random.default_rng(seed), []
    for size in sizes:
        X = np.column_stack([np.ones(size), rng.normal(size=(size, 2))])
        parts.append(Rows(X, X[:, 1] + rng.uniform(1, 3) * rng.standard_t(3, size) + rng.normal()))
    subsets = [(), (0,), (0, 1)]
    X, y = np.concatenate([p.X for p in parts]), np.concatenate([p.y for p in parts])
    for subset, p_value in zip(subsets, robust_tests(parts, subsets).p_values, strict=True):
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
