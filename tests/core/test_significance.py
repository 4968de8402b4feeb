import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from paretoscope.core.significance import Difference


@given(st.integers(0, 10_000), st.integers(2, 40), st.floats(-1, 1))
def test_a_paired_difference_is_scipys_t_test(seed, n, effect):
    pairs = np.random.default_rng(seed).normal(effect, 1, (3, n))
    found, expected = Difference.paired(pairs), stats.ttest_1samp(pairs, 0, axis=1)
    assert found.is_clear.tolist() == (expected.pvalue < 0.05).tolist()
    assert found.value + found.margin == pytest.approx(expected.confidence_interval().high)


def test_missing_pairs_are_skipped_and_one_pair_is_never_clear():
    found = Difference.paired([[5, np.nan, 5.1, 4.9], [5, *[np.nan] * 3], [np.nan] * 4])
    assert found.sign.tolist() == [1, 0, 0]
    assert found.margin[0] == pytest.approx(Difference.paired([5, 5.1, 4.9]).margin)


def test_a_negligible_difference_is_not_clear_however_sure():
    assert Difference.paired([1e-13] * 9).is_clear
    assert not Difference.paired([1e-13] * 9, negligible=1e-12).is_clear
