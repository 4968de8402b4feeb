"""The shapes that tables take in JSON."""

import contextlib
import json

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core.errors import InputError
from paretoscope.core.tables.formats import read_grid
from tests.support.formats import rows_of

FRAME = pd.DataFrame({"model": ["A", "B"], "a": [1.5, None], "b": [3, 4]})
BODY = [["A", "1.5", "3"], ["B", "", "4"]]


@pytest.mark.parametrize("orient", ["records", "split", "columns"])
def test_pandas_orients(orient):
    assert rows_of(FRAME.to_json(orient=orient)) == [["model", "a", "b"], *BODY]


@pytest.mark.parametrize("orient", ["index", "split"])
def test_names_in_the_index(orient):
    assert rows_of(FRAME.set_index("model").to_json(orient=orient)) == [["", "a", "b"], *BODY]


def test_lists_as_columns_in_a_wrapper():
    text = json.dumps({"version": 2, "config": {"seed": 1}, "board": FRAME.to_dict("list")})
    assert rows_of(text) == [["model", "a", "b"], *BODY]


def test_nested_columns_keep_what_their_leaf_does_not_say():
    scores = {"p": {"x": 1, "acc": 2}, "q": {"acc": 3, "mean": 4}, "wer": {"y": True}}
    assert rows_of(json.dumps({"A": {"p": None}, "B": scores, "C": scores}))[:3] == [
        ["", "x", "p.acc", "q.acc", "q.mean", "wer.y"],
        ["A", "", "", "", "", ""],
        ["B", "1", "2", "3", "4", "true"],
    ]


def test_inner_records_become_a_long_table():
    runs = [{"task": "x", "s": 1}, {"task": "y", "s": 2}]
    expected = [["model", "task", "s"], ["A", "x", "1"], ["A", "y", "2"]]
    assert rows_of(json.dumps([{"model": "A", "runs": runs}])) == expected
    assert rows_of(json.dumps({"A": runs, "B": runs}))[:3] == expected


def test_repeated_keys_are_kept_and_named():
    grid = read_grid(b'{"A": {"a": 1}, "A": {"a": 2}}')
    assert grid.head(3)[1:] == [["A", "1"], ["A (2)", "2"]]
    assert "“A”" in grid.notes[0].text


def test_a_baseline_joins_the_models_among_many_other_objects():
    others = {f"run {i}": {"log": {f"k{i}": "x"}} for i in range(50)}
    models = {"A": {"acc": 1}, "B": {"acc": 2}}
    text = json.dumps(others | {"base": {"acc": 3}, "ours": models})
    assert rows_of(text)[1:] == [["base", "3"], ["A", "1"], ["B", "2"]]


def test_scores_that_are_lists_are_not_passed_over_in_silence():
    scores = {"A": {"f1": [0.9, 0.01]}, "B": {"f1": [0.8, 0.02]}}
    tests = {"A vs B": {"p": 0.1, "wins": 7}, "B vs A": {"p": 0.9, "wins": 3}}
    settings = {"A": {"layers": [8, 8]}, "B": {"layers": [4, 4]}}
    grid = read_grid(json.dumps({"means": scores, "tests": tests, "settings": settings}).encode())
    [doubt] = [note.doubt for note in grid.notes if note.doubt]
    assert doubt.startswith("The scores under “means” are lists")


KEYS = st.sampled_from(["a", "b", "0", "", "data", "columns", "index", "model"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | KEYS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=12,
)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(VALUES)
def test_any_json_gives_a_grid_or_a_refusal(value):
    with contextlib.suppress(InputError):
        grid = read_grid(json.dumps(value).encode())
        assert all(len(column) == len(grid.lines) for column in grid.columns)
