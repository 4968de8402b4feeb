import numpy as np
import pytest

from paretoscope.core.invariance.candidates import measured_margins
from paretoscope.core.invariance.models import default_scm

SUBSETS = ((0, 1), (0, 1, 2), (0, 1, 3), (0, 1, 2, 3))


def test_the_mean_is_the_margin_and_the_spread_is_that_of_gaussian_errors():
    found = measured_margins(default_scm(), SUBSETS, 2.0, (10, 40), tries=4000)
    for n, each in found.items():
        assert each.margins.mean(axis=0) == pytest.approx([0.2, 0, 0.3095, 0.0713], abs=0.015)
        # With e the best's error and g the independent gap to {1,2}, of variances 0.8 and 0.2,
        # one sample gives g² + 2eg, whose variance is 2·0.2² + 4·0.8·0.2.
        assert each.margins[:, 0].var() == pytest.approx(0.72 / n, rel=0.1)


def test_a_try_misleads_just_if_the_least_error_is_not_the_best_candidates():
    found = measured_margins(default_scm(), SUBSETS, 2.0, (20,), tries=200)[20]
    assert 0 < found.misled.sum() < 200
    assert np.array_equal(found.misled, found.margins.argmin(axis=1) != 1)
