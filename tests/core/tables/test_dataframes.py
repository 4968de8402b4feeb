import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.tables import NoResults, as_table, read_frame, read_items, read_table

FLOATS = st.floats(-1e6, 1e6) | st.just(np.nan)
CELLS = {
    "float64": FLOATS,
    "Float64": FLOATS,
    "double[pyarrow]": FLOATS,
    "object": FLOATS,
    "float32": st.floats(0, 1, width=32),
    "int64": st.integers(0, 100),
    "Int64": st.integers(0, 100) | st.none(),
    "bool": st.booleans(),
    "boolean": st.booleans() | st.none(),
    "str": st.sampled_from(["85%", "1", "pass", "oops", None]),
}


@st.composite
def frames(draw, across):
    """A DataFrame in some layout, and whether its index holds names."""
    names = draw(st.lists(st.sampled_from("ABCD"), min_size=2, max_size=4, unique=True))
    columns = {}
    for name in draw(st.lists(st.sampled_from("wxyz"), min_size=2, max_size=4, unique=True)):
        dtype = draw(st.sampled_from(list(CELLS)))
        columns[name] = pd.array([draw(CELLS[dtype]) for _ in names], dtype=dtype)
    wide = pd.DataFrame(columns, index=pd.Index(names, name="model"))
    layout = draw(st.sampled_from(["wide", "transposed", "long"]))
    table = wide
    if layout == "transposed":
        table = wide.astype(object).T.rename_axis(across)
    if layout == "long":
        table = wide.astype(object).stack().rename_axis(["model", across]).to_frame("score")
    in_index = draw(st.booleans())
    return (table if in_index else table.reset_index()), in_index


def both_ways(read, table, in_index):
    """What `read` makes of the DataFrame and of its CSV file: a result, or the kind of refusal."""
    before, outcomes = table.copy(deep=True), []
    for source in (table, table.to_csv(index=in_index).encode()):
        try:
            outcomes.append(read(source))
        except InputError as error:
            outcomes.append(type(error))
    pd.testing.assert_frame_equal(table, before)
    return outcomes


@pytest.mark.slow
@settings(max_examples=100, derandomize=True, deadline=None)
@given(frames("benchmark"))
def test_a_table_reads_as_its_csv_file_does(drawn):
    ours, saved = both_ways(read_table, *drawn)
    if isinstance(saved, type):
        assert issubclass(ours, InputError)
        return
    pd.testing.assert_frame_equal(ours.scores, saved.scores, check_exact=True)
    assert (ours.columns, ours.benchmarks) == (saved.columns, saved.benchmarks)
    assert (ours.notes, ours.unreadable) == (saved.notes, saved.unreadable)


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None)
@given(frames("item"))
def test_item_results_read_as_their_csv_file_does(drawn):
    ours, saved = both_ways(read_items, *drawn)
    if isinstance(saved, type):
        assert ours is saved
        return
    np.testing.assert_array_equal(ours.scores, saved.scores)
    for field in ("names", "items", "file_order", "layout", "notes", "doubts"):
        assert getattr(ours, field) == getattr(saved, field)


def test_floats_keep_every_bit():
    values = np.random.default_rng(0).normal(size=(30, 4)) * [1e-200, 1, 1e3, 1e50]
    table = pd.DataFrame(values, [f"m{i:02}" for i in range(30)], list("abcd"))
    np.testing.assert_array_equal(read_table(table).scores, values)
    np.testing.assert_array_equal(read_frame(table).numbers, values)
    np.testing.assert_array_equal(read_items(table).scores, values)


def test_numbers_as_labels_stay_labels():
    table = pd.DataFrame([[1, 0, 1], [0, 0, 1]], ["A", "B"], [7, 3, 5])
    assert read_table(table).scores.columns.tolist() == ["7", "3", "5"]
    assert read_items(table).file_order == ("7", "3", "5")
    assert read_items(table.T, models=("A", "B")).file_order == ("7", "3", "5")


def test_the_numbering_of_a_filtered_frame_is_no_column():
    table = pd.DataFrame({"model": list("ABC"), "a": [1, 2, 3], "b": [3, 2, 1]}).iloc[[2, 0]]
    assert read_table(table).scores.to_dict("index") == {
        "C": {"a": 3, "b": 1},
        "A": {"a": 1, "b": 3},
    }
    assert read_items(table).items == ("a", "b")
    assert read_table(table.set_index("model", drop=False)).details.columns.empty


def test_columns_called_models_are_models():
    table = pd.DataFrame([[1, 0, 1], [0, 0, 1]], pd.Index(["A", "B"], name="model"), list("xyz"))
    assert read_table(table.T).scores.index.tolist() == ["A", "B"]
    assert read_items(table.T).names == ("A", "B")


def test_levels_are_joined_and_repeats_told_apart():
    rows = pd.MultiIndex.from_tuples([("A", "7B"), ("A", "13B")], names=["model", "size"])
    columns = pd.MultiIndex.from_tuples([("x", "acc"), ("x", "f1"), ("x", "f1")])
    table = read_table(pd.DataFrame([[1, 2, 3], [4, 5, 6]], rows, columns))
    assert table.scores.columns.tolist() == ["size", "x acc", "x f1", "x f1 (2)"]
    assert table.scores.index.tolist() == ["A (size=7B)", "A (size=13B)"]


@pytest.mark.parametrize("dtype", [float, "Float64", object])
def test_item_results_may_be_wider_than_a_file(dtype):
    values = np.random.default_rng(0).integers(2, size=(3, 2100)).astype(float)
    values[1], values[:, 5] = np.nan, np.nan
    results = read_items(pd.DataFrame(values, list("ABC")).astype(dtype))
    assert (results.names, len(results.items)) == (("A", "C"), 2099)
    np.testing.assert_array_equal(results.scores, values[::2, list(map(int, results.items))])


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame(),
        pd.DataFrame(columns=["model", "item", "score"]),
        pd.DataFrame(index=["A", "B"], columns=["q1", "q2"]),
        pd.DataFrame(np.nan, ["A", "B"], range(3)),
        pd.DataFrame({"model": ["A", "B", "A"], "item": [1, 1, 2], "score": None}),
    ],
)
def test_a_frame_that_awaits_its_results_says_so(table):
    with pytest.raises(NoResults):
        read_items(table)
    if table.empty:
        with pytest.raises(InputError, match="empty"):
            read_table(table)


def test_what_was_read_is_passed_through():
    table, results = as_table(b"model,a\nA,1"), read_items(b"model,a\nA,1")
    assert as_table(table) is table
    assert read_items(results) is results


@pytest.mark.parametrize("read", [as_table, read_items, read_frame])
@pytest.mark.parametrize("source", [None, 3, [[1, 2]], {"a": [1]}, np.eye(2), pd.Series([1])])
def test_other_types_are_refused(read, source):
    with pytest.raises(InputError, match="DataFrame"):
        read(source)


def test_an_empty_column_of_booleans_claims_no_verdicts():
    empty = pd.array([None, None], dtype="boolean")
    table = pd.DataFrame({"model": ["A", "B"], "q1": [1.0, 0.0], "q2": [0.0, 1.0], "q3": empty})
    assert not any("pass" in note for note in read_items(table).notes)
