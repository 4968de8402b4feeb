import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.pareto.cover import top_by_mean
from tests.support import brute


@given(brute.small_tables(), st.integers(1, 12))
def test_top_by_mean(risks, size):
    assert risks[top_by_mean(risks, size)].sum(axis=1).tolist() == sorted(risks.sum(axis=1))[:size]


def test_ties_ignore_row_order_and_bad_sizes_are_refused():
    risks = np.array([[0, 4], [4, 0], [2, 2], [1, 3]])
    assert (
        risks[top_by_mean(risks, 3)].tolist() == risks[::-1][top_by_mean(risks[::-1], 3)].tolist()
    )
    with pytest.raises(InputError):
        top_by_mean(risks, 0)
