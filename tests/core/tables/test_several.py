"""Many small files are read at once, and give just what reading them one by one does."""

import json

import numpy as np
import pandas as pd
import pytest

from paretoscope import core
from paretoscope.core.tables import File, several

TASKS = ["MMLU", "GSM8K", "PIQA"]


def lines(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


SHAPES = {
    "a row": lambda name, xs: lines("model,MMLU,GSM8K,PIQA", [[name, *xs]]),
    "a nameless row": lambda name, xs: lines("MMLU,GSM8K,PIQA", [xs]),
    "a row a task": lambda name, xs: lines("task,score", zip(TASKS, xs, strict=True)),
    "with errors": lambda name, xs: lines(
        "task,acc,acc_stderr", zip(TASKS, xs, [1, 2, 3], strict=True)
    ),
    "long": lambda name, xs: lines("model,task,score", zip([name] * 3, TASKS, xs, strict=True)),
    "a file a task": lambda name, xs: lines("model,accuracy", zip("ABC", xs, strict=True)),
    "an object": lambda name, xs: json.dumps({"model": name} | dict(zip(TASKS, xs, strict=True))),
    "a nameless object": lambda name, xs: json.dumps(dict(zip(TASKS, xs, strict=True))),
}


def files_of(shape, change=lambda names, scores: None):
    names = [f"net-{at}" for at in range(12)]
    scores = np.random.default_rng(0).uniform(35, 95, (12, 3)).round(1)
    change(names, scores)
    texts = map(SHAPES[shape], names, scores.tolist())
    return [File(f"net-{at}.txt", text.encode()) for at, text in enumerate(texts)]


def in_fractions(names, scores):
    scores[5] /= 100


def run_again(names, scores):
    names[5] = names[4]


@pytest.mark.parametrize("change", [lambda *_: None, in_fractions, run_again])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_stack_is_what_a_join_gives(monkeypatch, shape, change):
    files = files_of(shape, change)
    stacked = core.read_table(files)
    monkeypatch.setattr(several, "_MIN_STACK", 99)
    joined = core.read_table(files)
    pd.testing.assert_frame_equal(stacked.scores, joined.scores)
    pd.testing.assert_frame_equal(stacked.errors, joined.errors, check_column_type=False)
    assert (stacked.benchmarks, stacked.higher_is_better) == (
        joined.benchmarks,
        joined.higher_is_better,
    )
    assert stacked.reading.files == joined.reading.files


@pytest.mark.parametrize("shape", SHAPES)
def test_only_a_sample_of_like_files_is_joined(monkeypatch, shape):
    sizes, join = [], several.join_tables
    monkeypatch.setattr(
        several, "join_tables", lambda parts, *rest: sizes.append(len(parts)) or join(parts, *rest)
    )
    assert core.read_table(files_of(shape)).scores.count().sum() == 36
    assert sizes in ([], [3])


@pytest.mark.parametrize("n_models", [2, 9])
@pytest.mark.parametrize(
    "write",
    [json.dumps, lambda record: lines(",".join(record), [record.values()])],
    ids=["json", "csv"],
)
def test_a_file_for_each_model_and_task(write, n_models):
    records = [
        {"model": f"net-{at}", "task": task, "score": 50 + at + shift}
        for at in range(n_models)
        for shift, task in enumerate(["sums", "quiz"])
    ]
    table = core.read_table(
        [File(f"{at}.txt", write(one).encode()) for at, one in enumerate(records)]
    )
    assert table.scores.loc["net-1"].to_dict() == {"sums": 51, "quiz": 52}


@pytest.mark.parametrize(
    "record", [{"model": "{}", "sums": 1, "quiz": 2}, {"accuracy": 0.5, "loss": 2}]
)
def test_an_object_is_one_models_whatever_its_tasks_are_called(record):
    files = [File(f"{name}.json", json.dumps(record).replace("{}", name).encode()) for name in "ab"]
    assert core.read_table(files).scores.index.tolist() == ["a", "b"]


def test_a_single_score_whose_row_and_column_are_both_metrics():
    files = [File(f"{name}.csv", b"metric,accuracy\nf1,0.5\n") for name in "ab"]
    assert core.read_table(files).scores.index.tolist() == ["a", "b"]
