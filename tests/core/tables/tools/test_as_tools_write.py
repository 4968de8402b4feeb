"""Files that the tools themselves wrote, in the versions that docs/reference/tools.md names.

Paths, host names and transcripts were taken out. MTEB's scores are made up, and saved by its own
classes. The expected values are those that each tool printed, or that its run was set up to give.
"""

from pathlib import Path

import numpy as np
import pytest

from paretoscope.core import read_items, read_table

FILES = Path(__file__).with_name("files")


def counted(table):
    return {
        name: (table.higher_is_better[name], table.scores[name].tolist())
        for name in table.benchmarks
    }


@pytest.mark.parametrize(
    ("name", "higher", "means"),
    [
        ("headline", True, [4 / 6, 3 / 6]),
        ("errors", True, [4 / 6, 3 / 6]),
        ("kinds", True, [4 / 6, 3 / 6]),
        ("speech", False, [1.6 / 6, 2.1 / 6]),
    ],
)
def test_inspects_table_and_items_agree_on_its_headline(name, higher, means):
    folder = FILES / f"inspect_{name}"
    assert counted(read_table(folder)) == {name: (higher, pytest.approx(means))}
    results = read_items(folder)
    assert (results.higher_is_better, results.scores.mean(axis=1)) == (higher, pytest.approx(means))
    assert [question.kind for question in results.questions] == ["failures"] * (name == "errors")


def test_errors_count_in_the_standard_error_too():
    error = read_table(FILES / "inspect_errors").errors.loc["mockllm/otter", "errors"]
    assert error == pytest.approx(np.std([1, 1, 1, 0, 0, 0], ddof=1) / 6**0.5)


def test_the_harness_with_an_output_file_chosen_samples_and_a_metric_of_ones_own():
    table = read_table(FILES / "lm_eval")
    assert counted(table) == {
        "quiz": (True, [0.5, 0]),
        "slips": (False, pytest.approx([0.5, 0.4125])),
    }
    assert table.scores.loc["openai-community/gpt2", "parameters (B)"] == 0.124439808
    (question,) = table.questions
    assert "“openai-community/gpt2” ran 2 items, where others ran 4" in question.text
    results = read_items(
        [path for path in (FILES / "lm_eval").iterdir() if "quiz" not in path.name]
    )
    assert results.names == ("distilbert/distilgpt2", "openai-community/gpt2")
    assert (results.higher_is_better, results.doubts) == (False, [])
    assert results.scores.mean(axis=1) == pytest.approx([0.5, 0.4125])


def test_the_harnesss_printed_table():
    table = read_table(FILES / "lm_eval_printed.txt")
    assert (table.scores.loc["distilbert/distilgpt2", "quiz"], table.errors["quiz"].iloc[0]) == (
        0.5,
        0.2887,
    )
    assert not table.higher_is_better["slips (slips)"]


def test_mtebs_aggregate_stands_for_its_parts_and_all_test_splits_count():
    table = read_table(FILES / "mteb")
    assert counted(table) == {
        "CQADupstackRetrieval": (True, pytest.approx([0.455, 0.355])),
        "LEMBPasskeyRetrieval": (True, pytest.approx([0.65, 0.7375])),
    }
    assert (table.scores.loc["intfloat/e5-small-v2", "parameters (B)"], table.doubts) == (0.033, [])


def test_the_parts_count_if_some_models_lack_their_aggregate():
    paths = sorted((FILES / "mteb").rglob("CQA*.json"))
    assert read_table(paths[:-1]).benchmarks == [path.stem for path in paths[:2]]


@pytest.mark.parametrize("suffix", ["json", "jsonl", "csv"])
def test_promptfoos_configurations_stay_apart_and_its_errors_fail(suffix):
    path = FILES / f"promptfoo.{suffix}"
    assert read_table(path).scores["pass"].to_dict() == {"acme:otter": 0.75, "acme:otter (2)": 0.5}
    assert read_items(path).scores.tolist() == [[1, 1, 1, 0], [1, 1, 0, 0]]


@pytest.mark.parametrize("end", [".csv", ".json", "_split.json", "_two_headers.csv"])
def test_optunas_feasible_trials_are_those_of_its_own_front(end):
    table = read_table(FILES / f"optuna{end}")
    assert table.scores.index.tolist() == ["3", "5"]
    assert (table.benchmarks, table.doubts) == (["values_accuracy", "values_loss"], [])
    assert table.scores["duration"].max() < 0.01


@pytest.mark.parametrize(
    ("name", "directions", "n_questions"),
    [
        ("ax", {"accuracy": True, "wobble": True}, 1),
        ("mlflow", {"metrics.val_accuracy": True}, 0),
        ("autogluon", {"score_test": True, "mean_absolute_error": True, "r2": True}, 0),
        ("autogluon_errors", {"metric_error_test": False}, 0),
    ],
)
def test_only_the_metrics_count(name, directions, n_questions):
    table = read_table(FILES / f"{name}.csv")
    assert {name: table.higher_is_better[name] for name in table.benchmarks} == directions
    assert len(table.questions) == n_questions
