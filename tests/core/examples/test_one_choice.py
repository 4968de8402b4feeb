import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from paretoscope.core.examples import choose_once, example_items


@given(st.integers(1, 40), st.integers(0, 100))
def test_the_choice_makes_the_fewest_mistakes_and_more_samples_extend_the_draw(n, seed):
    choice = choose_once("photo", n, seed=seed)
    totals = choice.mistakes.sum(axis=1)
    assert totals[choice.chosen] == totals.min()
    assert (choose_once("photo", n + 5, seed=seed).mistakes[:, :n] == choice.mistakes).all()


def test_only_the_given_rows_compete():
    rows = np.array([5, 80, 200])
    choice = choose_once("bold", 10, rows=rows)
    assert (choice.risks == example_items().errors["bold"][rows].mean(axis=1)).all()
    assert choice.risks[choice.best] == choice.risks.min()
