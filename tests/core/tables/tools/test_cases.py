"""The cases that once gave a wrong answer, through the library and the command."""

import pytest

from paretoscope import core
from tests.support.advice import run_cli
from tests.support.tool_cases import FOLDER, RESULTS, TABLES, TWINS, TYPED


def assert_doubts(doubts, words):
    assert any(words in doubt for doubt in doubts) if words else doubts == []


@pytest.mark.parametrize(("name", "best", "words"), TABLES, ids=[case[0] for case in TABLES])
def test_a_tools_files(capsys, name, best, words):
    command = run_cli(capsys, "recommend", FOLDER / name, "--size", 1, "--json").json
    for answer in (core.recommend(FOLDER / name, 1).to_dict(), command):
        assert answer["models"] == [best]
        assert_doubts(answer["doubts"], words)


@pytest.mark.parametrize("name", TYPED)
def test_a_table_as_people_keep_it(capsys, tmp_path, name):
    content, best, benchmarks, words = TYPED[name]
    (path := tmp_path / "table").write_bytes(content)
    command = run_cli(capsys, "recommend", path, "--size", 1, "--json").json
    for answer in (core.recommend(path, 1).to_dict(), command):
        assert (answer["models"], list(answer["benchmarks"])) == ([best], benchmarks)
        assert_doubts(answer["doubts"], words)


@pytest.mark.parametrize("content", TWINS)
def test_one_model_twice_takes_one_place(capsys, tmp_path, content):
    (path := tmp_path / "table").write_bytes(content)
    command = run_cli(capsys, "recommend", path, "--size", 2, "--json").json
    assert core.recommend(path, 2).models == command["models"] == ["elk", "fox"]


@pytest.mark.parametrize("name", RESULTS)
def test_results_on_items(capsys, tmp_path, name):
    board, results, choice, words = RESULTS[name]
    paths = [tmp_path / "board.csv", tmp_path / "results.csv"]
    for path, text in zip(paths, (board, results), strict=True):
        path.write_text(text)
    command = run_cli(capsys, "plan", paths[0], "--results", paths[1], "--json").json
    for answer in (core.plan(*paths).to_dict(), command):
        assert answer["choice"] == choice
        assert_doubts(answer["warnings"], words)


@pytest.mark.parametrize(
    ("name", "column", "scores"),
    [
        ("promptfoo_same_id.json", "pass", [0.93, 0.33, 0.73]),
        ("mteb_splits", "LEMBPasskeyRetrieval", [0.98, 0.38]),
        ("mteb_experiments", "STS12", [0.7, 0.65, 0.4, 0.35]),
        ("inspect_errors", "riddles", [0.75, 0.5, 0.275]),
        ("optuna_constraints_records.json", "value", [0.42, 0.44, 0.38]),
    ],
)
def test_their_scores(name, column, scores):
    assert core.read_table(FOLDER / name).scores[column].tolist() == pytest.approx(scores, abs=5e-3)


@pytest.mark.parametrize(
    ("name", "metrics"),
    [
        ("ax_early_stopped.csv", {"accuracy": True, "latency": False}),
        ("autogluon_ts.csv", {"score_test": True, "MASE": True, "RMSE": True}),
        ("wandb_best_summary.csv", {"val_acc": True, "val_loss": False}),
        ("optuna_constraints_columns.json", {"value": False}),
    ],
)
def test_their_benchmarks(name, metrics):
    table = core.read_table(FOLDER / name)
    assert {name: table.higher_is_better[name] for name in table.benchmarks} == metrics


def test_helms_own_metric_counts_for_each_scenario():
    table = core.read_table(FOLDER / "helm_metrics")
    metrics = ["quasi_exact_match", "omni_math_accuracy", "wildbench_score_rescaled", "bleu_4"]
    assert [table.columns[name].metric for name in table.benchmarks] == metrics
    assert table.scores.any().all()


def test_lightevals_average_has_the_error_of_a_mean():
    errors = core.read_table(FOLDER / "lighteval_stderr").errors
    assert errors.loc["acme/a", "mmlu:_average|5"] == pytest.approx(0.0039, abs=5e-5)


@pytest.mark.parametrize("name", ["strict_zero", "inspect_errors"])
def test_the_other_way_of_counting_can_be_chosen(capsys, name):
    (question,) = core.read_table(FOLDER / name).questions
    options = question.options[1].read_options
    command = run_cli(capsys, "recommend", FOLDER / name, "--match", *options["match"], "--json")
    for answer in (
        core.recommend(core.read_table(FOLDER / name, **options)).to_dict(),
        command.json,
    ):
        assert (answer["models"][0], answer["questions"]) == ("acme/otter", [])
