import numpy as np

from paretoscope.core import backtest, shortlist
from paretoscope.core.advice import describe
from paretoscope.core.advice.backtest import Summary
from tests.support.advice import table_of

COPIES = shortlist(table_of({f"m{i}": (3 * i, 3 * i + 1, 50 - i) for i in range(10)}), t=0)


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
    test = backtest(shortlist(table, 2, benchmarks=["a", "b"]), hold_out=["c"])
    assert "of 4, 3 for c" in warnings(test)


def test_the_summary_gives_the_mean_and_the_worst():
    summary = Summary(mean_regret=18, worst_regret=27, is_grouped=True)
    assert describe.backtest.summary(COPIES.comparison, summary).endswith(
        "lost 18 points on average and 27 points at worst."
    )
