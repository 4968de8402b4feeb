from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binom

from paretoscope.core import InputError, shortlist
from paretoscope.core.advice.backtest import plan_folds, study_budget
from paretoscope.core.advice.backtest.budget import winning_chances
from tests.support.advice import table_of

SPECIALISTS = {"A": (90, 88, 40, 41), "B": (40, 42, 90, 89), "C": (66, 66, 66, 66), "D": (9,) * 4}


def study_of(table):
    result = shortlist(table)
    return study_budget(result, plan_folds(result.comparison))


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 10), min_size=1, max_size=3), st.integers(1, 4))
def test_chances_match_enumeration(tenths, items):
    rates, expected = np.array(tenths) / 10, np.zeros(len(tenths))
    for counts in product(range(items + 1), repeat=len(rates)):
        expected[np.argmax(counts)] += binom.pmf(counts, items, rates).prod()
    assert winning_chances(rates, items) == pytest.approx(expected, abs=1e-9)


def test_chances_match_simulation_with_many_items():
    rates = np.array([0.7, 0.702, 0.699, 0.2])
    wins = np.random.default_rng(0).binomial(50_000, rates, (40_000, 4)).argmax(axis=1)
    shares = np.bincount(wins, minlength=4) / len(wins)
    assert winning_chances(rates, 50_000) == pytest.approx(shares, abs=0.01)


def test_a_clear_leader_is_taken_untested():
    advice = study_of(table_of({"A": (90, 91), "B": (80, 70), "C": (60, 75)})).advise(1000)
    assert (advice.suggested.size, advice.suggested.loss) == (1, 0)
    assert (advice.suggested.size, advice.study.leader) == (1, "A")
    assert "just take the leader, A" in advice.to_dict()["advice"]


def test_specialists_are_worth_testing_whichever_way_the_rates_are_written():
    advice = study_of(table_of(SPECIALISTS)).advise(3000)
    assert advice.suggested.size > 1
    assert advice.suggested.loss == pytest.approx(0, abs=0.01)
    errors = {name: 1 - np.array(row) / 100 for name, row in SPECIALISTS.items()}
    mirrored = study_of(table_of(errors, units=["fraction"] * 4, lower="abcd")).advise(3000)
    assert [o.loss for o in mirrored.options] == pytest.approx([o.loss for o in advice.options])


def test_other_scores_and_impossible_budgets_are_refused():
    with pytest.raises(InputError, match="not rates"):
        study_of(table_of(SPECIALISTS, units=["seconds"] * 4))
    study = study_of(table_of(SPECIALISTS))
    assert [option.size for option in study.advise(2).options] == [1, 2]
    for budget in (0, 2.5, 10**9):
        with pytest.raises(InputError, match="whole number"):
            study.advise(budget)
