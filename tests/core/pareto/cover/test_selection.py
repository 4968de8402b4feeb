import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.pareto.cover import CoverSolver, greedy_portfolio, top_by_mean
from tests.support import brute


@given(brute.small_tables(), st.integers(1, 12))
def test_top_by_mean(risks, size):
    assert risks[top_by_mean(risks, size)].sum(axis=1).tolist() == sorted(risks.sum(axis=1))[:size]


@given(brute.small_tables(), st.integers(1, 12))
def test_each_portfolio_step_is_the_best_possible(risks, size):
    chosen = greedy_portfolio(risks, size).tolist()
    assert len(chosen) == min(size, len(np.unique(risks[brute.front(risks)], axis=0)))
    for step, row in enumerate(chosen):
        totals = [risks[[*chosen[:step], other]].min(axis=0).sum() for other in range(len(risks))]
        assert totals[row] == min(totals)


@given(brute.small_tables(), st.integers(1, 12))
def test_filling_keeps_the_cover_and_adds_different_front_rows(risks, size):
    solver = CoverSolver(risks)
    cover = solver.best(size)
    filled = greedy_portfolio(solver, size, first=cover.indices)
    assert filled[: len(cover.indices)].tolist() == cover.indices.tolist()
    assert len(filled) == len(np.unique(risks[filled], axis=0)) == min(size, len(solver.distinct))
    assert solver.front[filled].all()


def test_with_every_leader_in_the_list_the_farthest_row_comes_next():
    solver = CoverSolver([[0, 10], [1, 7], [5, 5], [10, 0]])
    assert greedy_portfolio(solver, 3, first=[0, 3]).tolist() == [0, 3, 2]


@pytest.mark.parametrize("choose", [top_by_mean, greedy_portfolio])
def test_ties_ignore_row_order_and_bad_sizes_are_refused(choose):
    risks = np.array([[0, 4], [4, 0], [2, 2], [1, 3]])
    assert risks[choose(risks, 3)].tolist() == risks[::-1][choose(risks[::-1], 3)].tolist()
    with pytest.raises(InputError):
        choose(risks, 0)


@given(brute.small_tables(), st.integers(1, 12))
def test_a_shorter_portfolio_is_the_start_of_a_longer_one(risks, size):
    last = [len(risks) - 1]
    whole = greedy_portfolio(risks, len(risks), first=last)
    assert greedy_portfolio(risks, size, first=last).tolist() == whole[:size].tolist()


def test_the_first_rows_keep_their_order_even_if_dominated_or_too_many():
    assert greedy_portfolio([[0, 1], [1, 0], [2, 2]], 1, first=[2, 0, 2]).tolist() == [2, 0]
