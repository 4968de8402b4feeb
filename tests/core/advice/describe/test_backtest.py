import numpy as np

from paretoscope.core import backtest
from paretoscope.core.advice import describe
from tests.support.advice import cover, table_of

COPIES = cover(table_of({f"m{i}": (3 * i, 3 * i + 1, 50 - i) for i in range(10)}), t=0)


def warnings(test):
    return " ".join(describe.backtest.warnings(test))


def test_each_weakness_of_a_back_test_is_named():
    together = backtest(COPIES, groups=[["a", "b"]])
    assert "Near-copies" in warnings(backtest(COPIES))
    assert "Near-copies" not in warnings(together)
    for words in ("2 folds are too few", "not look monotone", "exceeded", "budget of models"):
        assert words in warnings(together)


def test_models_without_the_hidden_score_are_counted():
    table = table_of({"A": (90, 10, 50), "B": (10, 90, 40), "C": (5, 5, 70), "D": (9, 9, np.nan)})
    test = backtest(cover(table, 2, benchmarks=["a", "b"]), hold_out=["c"])
    assert "of 4, 3 for c" in warnings(test)
