"""What must hold for every method in the registry."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope import core
from paretoscope.core.advice.shortlist import METHODS
from paretoscope.core.advice.shortlist.methods import Method
from paretoscope.core.advice.shortlist.selection import from_order
from tests.support.advice import FIVE, small_rows, table_of


def radius_of(names, rows):
    return max(min(np.subtract(rows[a], rows[b]).max() for b in names) for a in rows)


@pytest.mark.parametrize("method", METHODS)
@given(rows=small_rows(), size=st.integers(1, 4))
def test_a_list_keeps_to_its_size_and_holds_the_kept_model(method, rows, size):
    result = core.shortlist(table_of(rows), size, method=method, keep=["m0"])
    assert "m0" in result.names
    assert len(set(result.names)) == len(result.names) <= size
    assert result.radius == pytest.approx(radius_of(result.names, rows))
    if METHODS[method].front_only:
        assert set(result.names) <= {"m0", *result.pareto}


@pytest.mark.parametrize("method", METHODS)
@given(rows=small_rows(), tenths=st.integers(0, 5))
def test_a_list_reaches_its_t(method, rows, tenths):
    result = core.shortlist(table_of(rows), t=tenths / 10, method=method)
    assert radius_of(result.names, rows) <= tenths / 10 + 1e-9


def test_one_function_and_one_entry_make_a_method(monkeypatch):
    def best_on_b(comparison, size):
        return np.argsort(comparison.risks[:, 1])[:size]

    monkeypatch.setitem(METHODS, "b", Method("best on b", from_order(best_on_b)))
    result = core.shortlist(table_of(FIVE), 2, method="b")
    assert (result.names, result.radius, result.method_label) == (["D", "E"], 50, "best on b")
