"""Scores are compared like with like, among a tool's runs and beside a leaderboard."""

import pytest

from paretoscope import core
from paretoscope.core.tables import apply_edits
from tests.support.advice import run_cli
from tests.support.tool_files import file_of


def run(model, acc=0.5, acc_norm=0.7, *, task="hellaswag", n=1000, version=1, date=1e9, **config):
    row = {"acc,none": acc, "acc_norm,none": acc_norm}
    data = {
        "results": {task: {key: value for key, value in row.items() if value is not None}},
        "versions": {task: version},
        "n-shot": {task: 10},
        "n-samples": {task: {"original": 1000, "effective": n}},
        "config": {"model_num_parameters": 3_000_000_000} | config,
        "model_name": model,
        "date": date,
    }
    return file_of(data, f"{model}-{date}.json")


def board(header="HellaSwag", size="Size (B)", sizes=(7, 70, 1)):
    rows = [
        f"{name},{n},{x}\n"
        for name, n, x in zip(["Ant", "Bee", "Cat"], sizes, [60, 80, 45], strict=True)
    ]
    return file_of(f"Model,{size},{header}\n" + "".join(rows), "board.csv")


def test_the_boards_metric_is_a_question_and_each_answer_settles_it():
    files = [board(), run("mine")]
    table = core.read_table(files)
    (question,) = table.questions
    assert (table.scores.loc["mine", "HellaSwag"], table.benchmarks) == (70, ["HellaSwag"])
    assert [option.label for option in question.options] == ["acc_norm", "acc"]
    for option, score in zip(question.options, (70, 50), strict=True):
        answered = core.read_table(files, **option.read_options)
        assert (answered.scores.loc["mine", "HellaSwag"], answered.doubts) == (score, [])


@pytest.mark.parametrize(
    ("header", "score"),
    [("HellaSwag (acc)", 50), ("hellaswag_acc_norm", 70), ("HellaSwag 10-shot accuracy", 50)],
)
def test_a_header_that_names_the_metric_is_believed(header, score):
    table = core.read_table([board(header), run("mine")])
    assert (table.scores.loc["mine", header], table.benchmarks, table.doubts) == (
        score,
        [header],
        [],
    )


def test_a_model_that_is_in_both_shows_the_boards_metric():
    table = core.read_table([board(), run("Ant", 0.6, 0.75), run("mine")])
    assert (table.scores.loc["mine", "HellaSwag"], table.doubts) == (50, [])


def test_other_shots_than_the_boards_are_not_joined_unasked():
    table = core.read_table([board("HellaSwag (0-shot)"), run("mine")])
    assert table.scores["HellaSwag (0-shot)"].count() == 3
    assert [question.kind for question in table.questions] == ["match"]


def test_the_metric_is_asked_about_after_a_match_too():
    files = [board("ARC-C"), run("mine", task="arc_challenge")]
    (question,) = core.read_table(files, match={"arc_challenge": "ARC-C"}).questions
    answered = core.read_table(files, **question.options[1].read_options)
    assert (answered.scores.loc["mine", "ARC-C"], answered.doubts) == (50, [])


@pytest.mark.parametrize(
    ("size", "sizes", "limit"),
    [
        ("Size (B)", (7, 70, 1), 8),
        ("#Params (M)", (7000, 70000, 1000), 8000),
        ("Params", ("7B", "70B", "1B"), 8),
        ("n_params", (7 * 10**9, 70 * 10**9, 10**9), 8e9),
    ],
)
def test_a_size_limit_keeps_her_own_model(capsys, tmp_path, size, sizes, limit):
    files = [
        board(size=size, sizes=sizes),
        run("mine"),
        run("large", 0.9, 0.9, model_num_parameters=9e9),
    ]
    assert core.recommend(files, 1, limit=[f"{size}<={limit}"]).to_dict()["models"] == ["mine"]
    for file in files:
        (tmp_path / file.name).write_bytes(file.content)
    answer = run_cli(capsys, "recommend", tmp_path, "--limit", f"{size}<={limit}", "--json").json
    assert answer["models"][0] == "mine"


@pytest.mark.parametrize(
    ("odd", "words"), [({"n": 20}, "ran 20 items"), ({"version": 2}, "version “2”")]
)
@pytest.mark.parametrize("others", [[], [board("HellaSwag (acc)")]], ids=["alone", "with a board"])
def test_other_items_or_another_version_are_a_question(odd, words, others):
    table = core.read_table([*others, run("elk"), run("fox"), run("gnu", 0.9, **odd)])
    (question,) = table.questions
    assert words in question.text
    left = apply_edits(table, question.options[1].edits).scores[table.benchmarks]
    assert left.index[left.isna().any(axis=1)].tolist() == ["gnu"]


def test_all_are_compared_on_the_metric_that_all_have():
    table = core.read_table([run("elk"), run("fox"), run("gnu", None, 0.6)])
    assert table.scores[table.benchmarks].to_numpy().ravel().tolist() == [0.7, 0.7, 0.6]
    assert "“gnu”" in table.doubts[0]


def test_a_later_trial_on_a_few_items_does_not_replace_the_full_run():
    table = core.read_table([run("elk", 0.5), run("elk", 0.9, n=10, date=2e9)])
    assert table.scores["hellaswag"].tolist() == [0.5]
    assert "more items" in table.doubts[0]


def test_settings_that_differ_on_one_task_make_two_models():
    runs = [
        run("elk", 0.5, model_dtype="torch.float16"),
        run("elk", 0.6, model_dtype="torch.float32"),
    ]
    table = core.read_table(runs)
    assert table.scores["hellaswag"].to_dict() == {
        "elk (dtype=float16)": 0.5,
        "elk (dtype=float32)": 0.6,
    }
    assert (table.scores["parameters (B)"].tolist(), table.doubts) == ([3, 3], [])


@pytest.mark.parametrize("settings", ["config_tasks", "nothing"])
def test_lightevals_main_metric_is_the_first_of_the_task(settings):
    metrics = [{"metric_name": name, "higher_is_better": True} for name in ("wit", "brevity")]
    data = {
        "config_general": {"model_name": "elk"},
        "results": {"custom|quiz|0": {"wit": 0.4, "brevity": 0.9}},
        settings: {"custom|quiz": {"metric": metrics}},
    }
    assert core.read_table(file_of(data)).columns["custom|quiz|0"].metric == "wit"
