import numpy as np
import pandas as pd
import pytest

from paretoscope.core import InputError
from paretoscope.core.tables import NoResults, read_items

GROUPS = {"a": "2", "b": "1", "c": "1"}
PLAIN = "model,c,b,a / A,1,0,1 / B,0,0,1"


def read(rows, **options):
    return read_items(rows.replace(" / ", "\n").encode(), **options)


def as_dataframe(rows):
    header, *body = (row.split(",") for row in rows.split(" / "))
    cells = [[int(cell) if cell.isdigit() else cell or None for cell in row] for row in body]
    return pd.DataFrame(cells, columns=header)


LAYOUTS = [
    "model,item,{},score / A,c,1,1 / A,b,1,0 / A,a,2,1 / B,a,2,1 / B,b,1,0 / B,c,1,0",
    "item,{},A,B / c,1,1,0 / b,1,0,0 / a,2,1,1",
    "{},item,A,B / 1,c,1,0 / 1,b,0,0 / 2,a,1,1",
    "model,c,b,a / {},1,1,2 / A,1,0,1 / B,0,0,1",
]


@pytest.mark.parametrize("rows", LAYOUTS)
@pytest.mark.parametrize(("header", "wanted"), [("Passage ID", None), ("Topic", "topic")])
def test_clusters_are_read_in_every_layout(rows, header, wanted):
    rows = rows.format(header)
    for results in (read(rows, clusters=wanted), read_items(as_dataframe(rows), clusters=wanted)):
        assert results.scores.tolist() == [[1, 0, 1], [1, 0, 0]]
        assert (results.file_order, results.doubts) == (("c", "b", "a"), [])
        assert results.in_file_order().loc["B"].tolist() == [0, 0, 1]
        assert results.clusters.to_dict() == GROUPS
        assert f"2 clusters, by “{header}”" in results.notes[-1]
        assert read_items(results, clusters=header).clusters.to_dict() == GROUPS


def test_a_row_of_words_is_no_model():
    results = read("model,c,b,a,d / passage,p,p,q,q / A,1,0,1, / B,0,0,1,")
    assert (results.names, results.doubts) == (("A", "B"), [])
    assert results.clusters.tolist() == ["q", "p", "p"]


@pytest.mark.parametrize(
    "clusters",
    [GROUPS | {"d": 9}, pd.Series(GROUPS), [1, 1, 2], np.array([1, 1, 2]), pd.Series([1, 1, 2])],
)
def test_clusters_may_be_given(clusters):
    for results in (read(PLAIN, clusters=clusters), read_items(read(PLAIN), clusters=clusters)):
        assert results.clusters.to_dict() == GROUPS


def test_a_sequence_may_count_the_items_that_are_not_run_yet():
    assert read("model,c,d,b,a / A,1,,0,1", clusters=[1, 9, 1, 2]).clusters.to_dict() == GROUPS


@pytest.mark.parametrize(
    ("clusters", "message"),
    [("topic", "no column or row"), ({"a": 1}, "“b” and “c”"), ([1], "length 1"), (3, "a mapping")],
)
def test_clusters_that_do_not_fit_are_refused(clusters, message):
    with pytest.raises(InputError, match=message):
        read(PLAIN, clusters=clusters)


def test_an_item_without_a_cluster_stands_alone():
    assert read(PLAIN, clusters=["a", None, None]).clusters.nunique() == 3


@pytest.mark.parametrize("cells", ["pq", "pp", "  "])
def test_a_column_that_groups_nothing_is_ignored(cells):
    assert read("model,item,context,score / A,1,{},1 / A,2,{},0".format(*cells)).clusters is None


def test_questions_numbered_within_each_passage_stay_apart():
    results = read("model,passage,question,score / A,p,1,1 / A,p,2,0 / A,q,1,0 / A,q,2,1")
    assert results.clusters.to_dict() == {"p / 1": "p", "p / 2": "p", "q / 1": "q", "q / 2": "q"}
    assert results.scores.tolist() == [[1, 0, 0, 1]]


def test_passages_are_the_items_where_nothing_else_is():
    assert read("model,passage,score / A,p,1 / A,q,0 / B,p,0 / B,q,0").items == ("p", "q")


def test_the_real_file_is_grouped_as_pandas_groups_it(real_data):
    path = real_data / "faults" / "items_clustered.csv"
    expected = pd.read_csv(path).groupby("item")["passage"].first()
    assert read_items(path).clusters.to_dict() == expected.to_dict()


@pytest.mark.parametrize("value", ["score", "loss"])
@pytest.mark.parametrize("cluster", [None, "", "7", "p"])
@pytest.mark.parametrize("items", [["3", "1", "2"], ["item 3", "item 1", "item 2"]])
def test_a_template_reads_back_however_little_is_filled_in(value, cluster, items):
    def template(filled):
        table = pd.DataFrame([(m, i) for m in "BA" for i in items], columns=["model", "item"])
        if cluster is not None:
            table["cluster"] = [cluster, cluster, cluster * 2] * 2
        table[value] = pd.Series(filled, dtype=float)
        return table.to_csv(index=False).encode()

    with pytest.raises(NoResults):
        read_items(template({}))
    assert read_items(template({4: 1})).items == (items[1],)
    results = read_items(template({1: 0.5, 3: 1, 4: 0}))
    assert (results.names, results.file_order) == (("A", "B"), tuple(items[:2]))
    np.testing.assert_array_equal(results.scores, [[0, 1], [0.5, np.nan]])
    assert (results.higher_is_better, results.doubts) == (value == "score", [])
    assert (results.clusters.tolist() == [cluster] * 2) if cluster else results.clusters is None


@pytest.mark.parametrize(
    "rows",
    [
        "model,item,score",
        "model,q1,q2 / A,, / B,,",
        "item,A,B / 1,, / 2,,",
        "model,item,loss / A,1, / B,1,",
        "model,q1,q2 / passage,p,q / A,, / B,,",
    ],
)
def test_an_empty_template_has_no_results(rows):
    with pytest.raises(NoResults):
        read(rows)


@pytest.mark.parametrize(
    "rows",
    [
        "model,q1 / A,good",
        "model,item,cluster,score / A,1,,good / A,2,,bad",
        "model,item,seed,score / A,x,1,good / A,y,2,bad",
        "model,mean / A,1",
    ],
)
def test_wrong_results_are_not_taken_for_none(rows):
    with pytest.raises(InputError) as refusal:
        read(rows)
    assert not isinstance(refusal.value, NoResults)
