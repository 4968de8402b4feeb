import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.tables import NoResults, read_items
from tests.support import tool_files as files
from tests.support.tool_files import file_of

SCORES = [[1, 0, 1], [1, np.nan, 0]]


def read(rows, models=("A", "B")):
    return read_items(rows.replace(" / ", "\n").encode(), models=models)


@pytest.mark.parametrize(
    ("rows", "layout"),
    [
        ("model,q1,q2,q3 / B,1,,0 / A,1,0,1", "rows"),
        ("model,1,2,3 / A,1,0,1 / B,1,n/a,0", "rows"),
        (",model,q1,q2,q3,mean / 0,A,1,0,1,0.67 / 1,B,1,,0,0.5 / 2,Average,1,0,0.5,0.6", "rows"),
        ("model;q1;q2;q3 / A;PASS;fail;pass / B;True;;false", "rows"),
        ("A,pass,fail,pass / B,pass,later,0", "rows"),
        ("item,A,B / 1,1,1 / 2,0, / 3,1,0 / total,2,1", "columns"),
        ("A,B / yes,yes / no, / yes,no", "columns"),
        ("model,item,score / A,1,1 / A,2,0 / A,3,1 / B,3,0 / B,1,1", "long"),
        ("question,llm,correct / a,A,true / b,A,false / c,A,true / c,B,false / a,B,true", "long"),
        ("who,what,pass / A,x,1 / A,y,0 / A,z,1 / B,z,0 / B,x,1", "long"),
        ("id,model,item,score / 1,A,x,1 / 2,A,y,0 / 3,A,z,1 / 4,B,z,0 / 5,B,x,1", "long"),
        ("model,item,ms,score / A,x,9,1 / A,y,8,0 / A,z,7,1 / B,z,6,0 / B,x,5,1", "long"),
    ],
)
def test_every_form_gives_the_same_scores(rows, layout):
    results = read(rows)
    assert (results.names, results.layout, results.higher_is_better) == (("A", "B"), layout, True)
    np.testing.assert_array_equal(results.scores, SCORES)


@pytest.mark.parametrize(
    ("rows", "higher"),
    [
        ("model,item,error / A,1,1 / A,2,0", False),
        ("model,item,failed / A,1,true / A,2,false", False),
        ("model,loss 1,loss 2 / A,1,2", False),
        ("model,q1,q2,loss of cargo / A,1,0,1", True),
    ],
)
def test_the_direction_comes_from_the_headers(rows, higher):
    assert read(rows).higher_is_better is higher


@pytest.mark.parametrize(
    "rows", ["model,q1,q2 / A,1,1 / A,0,1", "model,item,score / A,1,1 / A,1,0 / A,2,1"]
)
def test_repeats_are_averaged_and_told(rows):
    results = read(rows)
    assert results.scores.tolist() == [[0.5, 1]]
    assert len(results.doubts) == 1


def test_an_unreadable_cell_is_told():
    assert "“later” (line 3)" in read("model,q1,q2 / A,1,1 / B,later,0").doubts[0]


@pytest.mark.parametrize(
    "rows", ["", "model,q1,q2 / A,, / B,,", "x,y / 1,2", "model,q / A,1e200", "model,mean / A,1"]
)
def test_a_file_without_usable_results_is_refused(rows):
    with pytest.raises(InputError):
        read(rows)


def test_a_file_of_words_is_told_what_results_look_like():
    with pytest.raises(InputError, match="pass/fail"):
        read("model,q1,q2 / A,good,bad / B,bad,poor")


def test_a_long_file_that_shares_no_items_cannot_exhaust_memory():
    with pytest.raises(InputError, match="same name for every model"):
        read("model,item,score / " + " / ".join(f"m{i // 2},q{i},1" for i in range(6000)))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data())
def test_any_small_grid_is_read_or_refused(data):
    cells = st.sampled_from(["A", "B", "model", "item", "score", "mean", "1", "0", "pass", ""])
    row = st.lists(cells, min_size=3, max_size=3).map(",".join)
    try:
        results = read("\n".join(data.draw(st.lists(row, min_size=1, max_size=4))))
    except InputError:
        return
    assert results.scores.shape == (len(set(results.names)), len(results.items))
    assert np.isfinite(results.scores).any(axis=1).all()


@pytest.mark.parametrize("name", ["alpaca_eval2_per_instruction", "swebench_verified_bash_only"])
def test_real_results_read_as_pandas_reads_them_in_every_layout(real_data, name):
    path = real_data / "items" / f"{name}.csv"
    wide = pd.read_csv(path, index_col=0).sort_index().sort_index(axis=1).copy()
    long = wide.reset_index().melt("model", var_name="item", value_name="score")
    for source in (path, wide.T.to_csv().encode(), long.to_csv(index=False).encode()):
        results = read_items(source, models=wide.index)
        # Nothing in a wide file says that AlpacaEval's fractions are chances of winning.
        is_open = name.startswith("alpaca") and results.layout != "long"
        assert [note.kind for note in results.note_records if note.doubt] == ["direction"] * is_open
        assert results.higher_is_better
        np.testing.assert_allclose(results.scores, wide)


# Results from tools' logs, with several filters, and from several files.

STAMP = "2026-01-02T03-04-05.6"
TWO_FILTERS = b"model,doc_id,filter,em\nA,0,strict,1\nA,1,strict,0\nA,0,loose,1\nA,1,loose,1"


def test_filters_are_never_averaged_and_can_be_chosen():
    results = read_items(TWO_FILTERS)
    assert (results.scores.tolist(), results.scorings) == ([[1, 0]], ("strict", "loose"))
    assert "filter “strict”, not of “loose”" in results.doubts[0]
    chosen = read_items(pd.read_csv(io.BytesIO(TWO_FILTERS)), scoring="Loose")
    assert (chosen.scores.tolist(), chosen.doubts) == ([[1, 1]], [])
    with pytest.raises(InputError, match="choose from “strict” and “loose”"):
        read_items(TWO_FILTERS, scoring="other")


def test_tasks_with_filters_of_their_own_all_stay():
    results = read_items(
        b"model,task,doc_id,filter,em\nA,art,0,none,1\nA,law,0,letter,0\nB,art,0,none,0\nB,law,0,letter,0"
    )
    assert (results.scores.tolist(), results.doubts) == ([[1, 0], [0, 0]], [])


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_folder_of_the_harness(tmp_path, is_zipped):
    contents = {"README.md": "Our runs.", f"acme__otter/results_{STAMP}.json": files.HARNESS}
    for model, strict in [("otter", [1, 0]), ("wren", [0, 0])]:
        text = files.samples(**{"flexible-extract": [1, 1], "strict-match": strict})
        contents[f"acme__{model}/samples_sums_{STAMP}.jsonl"] = text
        contents[f"acme__{model}/samples_quiz_{STAMP}.jsonl"] = files.samples(none=[1])
    with zipfile.ZipFile(tmp_path / "runs.zip", "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, file_of(content).content)
        archive.extractall(tmp_path / "runs")
    source = tmp_path / ("runs.zip" if is_zipped else "runs")
    results = read_items(source)
    assert results.names == ("acme/otter", "acme/wren")
    assert results.items == ("quiz / 0", "sums / 0", "sums / 1")
    assert results.scores.tolist() == [[1, 1, 0], [1, 0, 0]]
    assert len(results.doubts) == 1
    assert read_items(source, scoring="flexible-extract").scores.min() == 1


def test_samples_without_a_folder_are_named_by_their_results_file():
    first = file_of(files.samples(none=[1]), f"samples_sums_{STAMP}.jsonl")
    second = file_of(files.samples(none=[0]), "samples_sums_2026-02-02T03-04-05.6.jsonl")
    summary = file_of(files.HARNESS, f"results_{STAMP}.json")
    assert read_items([first, summary]).names == ("acme/otter",)
    with pytest.raises(InputError, match="nothing names their models"):
        read_items([first, second])
    with pytest.raises(InputError, match="--log_samples"):
        read_items(summary)


@pytest.mark.parametrize(
    "content",
    [files.PROMPTFOO, files.PROMPTFOO_TAGS, files.PROMPTFOO_COLUMNS],
    ids=["json", "tags", "columns"],
)
def test_promptfoo(content):
    results = read_items(file_of(content), models=["heron", "wren"])
    assert (results.names, results.items) == (("heron", "wren"), ("a", "b"))
    assert results.scores.tolist() == [[1, 0], [1, 0]]
    assert np.isnan(read_items(file_of(content), failures="gaps").scores[1, 1])
    assert "error" in results.doubts[0]
    assert read_items(file_of(content), scoring="score").scores[0].tolist() == [1, 0.5]


def test_a_file_a_model_is_called_after_it():
    results = read_items(
        [
            file_of("item,correct\nq1,1\nq2,0", "heron.csv"),
            file_of("item,correct\nq2,1\nq1,0", "wren.csv"),
        ]
    )
    assert (results.names, results.scores.tolist()) == (("heron", "wren"), [[1, 0], [0, 1]])


def test_tasks_that_number_their_items_alike_stay_apart():
    results = read_items(
        [
            file_of("model,q1,q2\nA,1,0\nB,1,1", "sums.csv"),
            file_of("model,q1,q2\nA,0,1\nB,1,0", "quiz.csv"),
        ]
    )
    assert results.file_order == ("sums / q1", "sums / q2", "quiz / q1", "quiz / q2")
    assert "different items" in results.doubts[0]


def test_rounds_count_repeats_once_and_doubt_conflicts():
    first = file_of("model,q1,q2\nA,1,\nB,0,", "round1.csv")
    results = read_items(
        [first, file_of("model,q1,q2\nA,1,0\nB,0,1", "round2.csv"), b"model,q3\nA,\nB,"]
    )
    assert (results.scores.tolist(), results.doubts) == ([[1, 0], [0, 1]], [])
    changed = read_items([first, file_of("model,q1,q2\nA,0,0\nB,1,1", "round2.csv")])
    assert changed.scores.tolist() == [[0, 0], [1, 1]]
    assert "disagree on 2 results" in changed.doubts[0]


ROUNDS = [
    file_of("model,q1,q2\nA,1,1", "results.csv"),
    file_of("model,q2,q3\nA,0,1", "results.csv"),
]


def test_another_score_for_one_evaluation_is_a_question_and_each_answer_settles_it():
    results = read_items(ROUNDS)
    [question] = results.questions
    assert "“A” on “q2” (0 in “results.csv”, 1 before it)" in question.text
    assert [(file.results, file.conflicts) for file in results.files] == [(2, 0), (2, 1)]
    answered = [read_items(ROUNDS, **option.read_options) for option in question.options]
    scores = [one.in_file_order().to_numpy()[0].tolist() for one in answered]
    assert scores == [[1, 0, 1], [1, 1, 1], [1, 0.5, 1], [1, 1, 0, 1]]
    assert not any(one.doubts for one in answered)
    with pytest.raises(InputError, match="one of later"):
        read_items(ROUNDS, conflicts="both")


@pytest.mark.parametrize("conflicts", ["later", "earlier", "mean", "apart"])
@pytest.mark.parametrize(
    "given",
    [
        ROUNDS,
        [file_of("model,q1,q2\nA,1,0", "sums.csv"), file_of("model,q1,q2\nA,0,1", "quiz.csv")],
    ],
    ids=["rounds", "tasks"],
)
def test_a_template_with_the_results_so_far_adds_nothing(given, conflicts):
    so_far = read_items(given, conflicts=conflicts).in_file_order()
    template = file_of(so_far.to_csv(index_label="model"), "results.csv")
    again = read_items([*given, template], conflicts=conflicts)
    pd.testing.assert_frame_equal(again.in_file_order(), so_far)
    assert (again.files[-1].repeats, again.files[-1].conflicts) == (so_far.size, 0)


def test_files_that_point_different_ways_raise_a_question():
    given = [b"model,item,loss\nA,1,3", b"model,item,score\nA,2,4"]
    [question] = read_items(given).questions
    answered = [read_items(given, **option.read_options) for option in question.options]
    assert [(one.higher_is_better, one.doubts) for one in answered] == [(False, []), (True, [])]


def test_clusters_are_merged():
    head = "model,item,passage,score\n"
    results = read_items([f"{head}A,1,p,1\nA,2,p,0".encode(), f"{head}A,3,p,1\nA,4,r,0".encode()])
    assert results.clusters.tolist() == ["p", "p", "p", "r"]


def test_a_bad_file_is_named_and_empty_templates_are_no_results():
    with pytest.raises(InputError, match=r"photo\.csv: "):
        read_items([TWO_FILTERS, file_of("%PDF-1.7", "photo.csv")])
    with pytest.raises(NoResults):
        read_items([b"model,q1,q2\nA,,", b"model,q3,q4\nA,,"])


@pytest.mark.slow
@settings(max_examples=15)
@given(st.integers(0, 2**32 - 1))
def test_any_overlapping_pieces_give_the_whole(seed):
    rng = np.random.default_rng(seed)
    whole = pd.DataFrame(rng.random((3, 5)), list("ABC"), [f"q{at}" for at in range(5)])
    owners = rng.integers(3, size=whole.shape)
    pieces = [whole.where((owners == at) | (rng.random(whole.shape) < 0.4)) for at in range(3)]
    np.testing.assert_array_equal(read_items(pieces).scores, whole.to_numpy())
