import numpy as np
from hypothesis import given

from paretoscope.core.pareto.dominance import by_mean
from tests.support import brute


@given(brute.small_tables())
def test_rows_are_sorted_by_their_total_then_column_by_column(risks):
    rows = np.arange(len(risks))[::-1]
    expected = sorted(rows, key=lambda row: (risks[row].sum(), *risks[row]))
    assert by_mean(risks, rows).tolist() == expected
