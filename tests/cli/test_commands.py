import io
import re

import pandas as pd
import pytest

from tests.support.advice import run_cli, write_rows

ROWS = "model,a,b / A,100,0 / B,96,50 / C,92,54 / D,50,96 / E,0,100 / F,70,"
TWO = ("--size", 2, "--method", "cover", "--missing", "drop")


@pytest.fixture
def path(tmp_path):
    return write_rows(tmp_path, ROWS)


def test_the_answer_comes_first_and_notes_go_to_standard_error(capsys, path):
    run = run_cli(capsys, "recommend", path, *TWO, "--why", "A")
    assert run.status == 0
    assert run.out.startswith("Try these 2 models. On 2 of 3 tasks")
    assert "B stands for it" in run.out
    assert "F (no score on b)" in run.err
    assert "note:" not in run.out


def test_json_has_the_promised_keys(capsys, path):
    record = run_cli(capsys, "recommend", path, "--t", 4, "--missing", "drop", "--json").json
    assert (record["pareto"], record["models"]) == (list("ABCDE"), ["B", "D"])
    assert (record["radius"], record["is_optimal"], record["left_out"]) == (4, True, ["F"])


def test_a_scaled_radius_is_also_given_in_own_units(capsys, path):
    out = run_cli(capsys, "recommend", path, *TWO, "--scale", "range").out
    assert re.search(r"own units that gap is at most 4( points)? on a", out)


def test_a_table_can_be_piped_in(capsys, monkeypatch, path):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    assert run_cli(capsys, "recommend", "-", *TWO, "--json").json["models"] == ["B", "D"]


def test_tables_are_written_but_never_over_the_input(capsys, path):
    short, marked = path.with_name("short.csv"), path.with_name("marked.csv")
    run_cli(capsys, "recommend", path, *TWO, "--csv", short, "--marked-csv", marked)
    assert pd.read_csv(short)["model"].tolist() == ["B", "D"]
    assert len(pd.read_csv(marked)) == 6
    before = path.read_bytes()
    assert run_cli(capsys, "recommend", path, "--csv", path).status == 2
    assert path.read_bytes() == before


def test_inspect_shows_each_column(capsys, path):
    record = run_cli(capsys, "inspect", path, "--json").json
    assert (record["models"], record["benchmarks"]) == (list("ABCDEF"), ["a", "b"])
    assert (record["columns"]["b"]["missing"], record["left_out"]) == (1, [])
    assert re.search(r"b +yes +higher.* 0 to 100", run_cli(capsys, "inspect", path).out)


def test_inspect_works_where_recommend_cannot(capsys, tmp_path):
    run = run_cli(capsys, "inspect", write_rows(tmp_path, "model,a,b / A,1, / B,2, / C,,3 / D,,4"))
    assert run.status == 0
    assert "cannot be compared" in run.err


def test_names_cannot_steer_the_terminal(capsys, tmp_path):
    path = write_rows(tmp_path, "model,a,b / A\x1b[2Jx,80,60 / B\u202ey,60,80 / C\x9bz,1,")
    run = run_cli(capsys, "recommend", path)
    assert not set(run.out + run.err) & set("\x1b\u202e\x9b")
    assert "[2Jx" in run.out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--size", "0"], "whole number"),
        (["--size", "many"], "--size"),
        (["--t", "-1"], "0 or more"),
        (["--t", "nan"], "finite"),
        (["--size", "5", "--t", "1"], "not allowed with"),
        (["--benchmarks", "A"], "Did you mean “a”"),
        (["--method", "best"], "portfolio"),
        (["--why", "nobody"], "no model"),
        (["--csv", "."], "is a folder"),
        (["--model-column", "nope"], "nope"),
    ],
)
def test_bad_options_exit_2_with_one_message(capsys, path, words, message):
    run = run_cli(capsys, "recommend", path, *words)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err


@pytest.mark.parametrize("command", ["inspect", "recommend"])
@pytest.mark.parametrize("content", [None, b"", bytes(range(256)), b"model,kind\nA,x\nB,y\n"])
def test_bad_files_exit_2_with_one_message(capsys, tmp_path, command, content):
    path = tmp_path / "table.csv"
    if content is not None:
        path.write_bytes(content)
    run = run_cli(capsys, command, path, "--json")
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)


def test_version_and_help(capsys):
    assert re.fullmatch(r"paretoscope \d+\.\d+\S*\n", run_cli(capsys, "--version").out)
    run = run_cli(capsys, "recommend", "--help")
    assert run.status == 0
    assert "--benchmarks" in run.out


def test_a_real_leaderboard(capsys, real_data):
    path = real_data / "leaderboards" / "obsscaling_base_llm.csv"
    record = run_cli(capsys, "recommend", path, "--missing", "drop", "--json").json
    scores = pd.read_csv(path, index_col=0).loc[:, "MMLU":]
    complete = scores.dropna()
    listed = complete.loc[record["models"]]
    radius = max((row - listed).max(axis=1).min() for _, row in complete.iterrows())
    assert record["benchmarks"] == scores.columns.tolist()
    assert record["radius"] == pytest.approx(radius)
    assert len(record["left_out"]) == len(scores) - len(complete)
