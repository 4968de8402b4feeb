import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope import core
from tests.support.advice import FIVE, cover, small_rows, table_of

ROWS = FIVE | {"F": (40, 40), "G": (99, -1), "H": (np.nan, 1)}


@given(small_rows(), st.integers(1, 3), st.sampled_from(["cover", "portfolio", "mean"]))
def test_every_mark_is_true_of_the_scores(rows, size, method):
    result = cover(table_of(rows), size, method=method)
    marks = result.marked_table().set_index("model")
    assert sorted(marks.index) == sorted(rows)
    assert marks.index[marks["status"] == "shortlisted"].tolist() == result.models
    for name, mark in marks.iterrows():
        own = np.array(rows[name])
        winners = [m for m, row in rows.items() if (row >= own).all() and (row > own).any()]
        assert mark["beaten by"] in winners if winners else pd.isna(mark["beaten by"])
        assert mark["Pareto rank"] == 1 + max(marks["Pareto rank"][winners], default=0)
        assert result.why(name).startswith(name)
        if name in result.models:
            continue
        behind = {member: max(0, (own - rows[member]).max()) for member in result.models}
        assert mark["status"] == ("beaten" if winners else "stood for")
        assert mark["gap"] == pytest.approx(min(behind.values()))
        assert mark["gap"] == pytest.approx(behind[mark["stood for by"]])
        assert mark["gap"] <= result.radius + 1e-9


def test_gaps_are_also_in_own_units_and_left_out_models_come_last():
    result = cover(table_of(ROWS), 2, scale="range")
    marks = result.marked_table().set_index("model")
    assert marks.loc["A", "stood for by":"gap in its units"].tolist() == ["B", 0.04, "a", 4]
    assert marks.iloc[-1][["status", "b"]].tolist() == ["left out", 1]


def test_the_users_headers_never_clash_with_ours():
    table = table_of({"A": (1, 2, 3)}, columns=["gap", "gap (score)", "model"])
    result = cover(table)
    assert result.marked_table().columns.is_unique
    assert result.marked_table().iloc[0, -3:].tolist() == [1, 2, 3]
    assert result.to_frame().loc[0, ["model", "model (score)"]].tolist() == ["A", 3]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("B", "B is in the list. It is within 4 points of the best on a, and 50 points behind"),
        ("A", "no model beats it. In the list, B stands for it, and is at worst 4 points behind"),
        ("F", "F is beaten by B, which is in the list"),
        ("G", "G is beaten by A, which is at least as good on both benchmarks"),
        ("G", "B stands for it, and is at worst 3 points behind it, on a."),
        ("H", "H is left out: no score on a."),
    ],
)
def test_why_is_my_model_not_in_the_list(name, answer):
    assert answer in cover(table_of(ROWS), 2).why(name)


def test_an_unknown_model_gets_the_nearest_name():
    with pytest.raises(core.InputError, match="Did you mean “B”"):
        cover(table_of(ROWS)).why("b")
