"""Small inputs that break other tools, from the file to the answer. Browser tests hold the rest."""

import csv
import tracemalloc

import numpy as np
import pytest

from paretoscope import core
from tests.support.advice import cover, run_cli, write_rows


@pytest.fixture
def answer(tmp_path, capsys):
    """Cover some rows with the command, and check that Python gives the same."""

    def ask(rows, *, encoding="utf-8", **options):
        options = {"method": "cover", "missing": "drop"} | options
        path = write_rows(tmp_path, rows, encoding=encoding)
        words = [w for key, value in options.items() for w in (f"--{key}", *np.atleast_1d(value))]
        printed = run_cli(capsys, "recommend", path, *words, "--json").json
        record = cover(core.read_table(path), **options).to_dict()
        assert {key: printed[key] for key in record} == record
        return printed

    return ask


def test_equal_rows_all_stay(answer):
    result = answer("model,a,b / A,80,60 / B,80,60 / C,60,80 / D,80,50", t=0)
    assert (result["pareto"], sorted(result["models"])) == (["A", "B", "C"], ["A", "C"])


def test_equal_rows_all_stay_on_large_input(answer):
    kinds = {"A": "80,60", "B": "80,60", "C": "60,80", "D": "80,50"}
    rows = [f"{name}{i},{scores}" for i in range(3000) for name, scores in kinds.items()]
    result = answer(" / ".join(["model,a,b", *rows]), t=0)
    assert (len(result["pareto"]), len(result["models"])) == (9000, 2)


@pytest.mark.parametrize("position", [1, 2, 3, 4])
def test_mixed_directions(answer, position):
    rows = []
    for row in ["model,a,b,c,cost", "A,70,60,50,1", "B,80,70,60,9", "C,65,55,45,2"]:
        *cells, cost = row.split(",")
        rows.append(",".join([*cells[:position], cost, *cells[position:]]))
    assert answer(" / ".join(rows))["pareto"] == ["A", "B"]


def test_one_benchmark(answer):
    result = answer("model,a / A,71 / B,88 / C,88 / D,40")
    assert (result["pareto"], result["models"], result["radius"]) == (["B", "C"], ["B"], 0)


def test_a_missing_value_never_reaches_the_front(answer):
    result = answer("model,a,b / A,90, / B,80,70 / C,70,80 / D,60,60")
    assert (result["pareto"], result["left_out"]) == (["B", "C"], ["A"])
    assert "A (no score on b)" in " ".join(result["notes"])


def test_with_no_complete_row_the_message_says_which_column_to_drop(tmp_path, capsys):
    path = write_rows(tmp_path, "model,a,b / A,90, / B,80, / C,70, / D,,60 / E,,50")
    run = run_cli(capsys, "recommend", path, "--missing", "drop")
    assert (run.status, run.out) == (2, "")
    assert "Drop the column “b”" in run.err


def test_infinity_leaves_its_model_out(answer):
    result = answer("model,a,b,c / A,3,2,1 / B,2,3,1 / C,4,inf,0 / D,1,1,1")
    assert (result["pareto"], result["left_out"]) == (["A", "B"], ["C"])
    assert "C (b reads “inf”)" in " ".join(result["notes"])


@pytest.mark.parametrize("bad", [np.inf, -np.inf, np.nan])
@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (core.pareto_mask, ()),
        (core.pareto_ranks, ()),
        (core.pareto_cover, (1,)),
        (core.best_cover, (1,)),
        (core.cover_radius, ([0],)),
        (core.cover_curve, ()),
    ],
)
def test_the_array_functions_refuse_what_is_not_finite(function, arguments, bad):
    with pytest.raises(core.InputError, match="finite"):
        function([[3, 2, 1], [2, 3, 1], [4, bad, 0], [1, 1, 1]], *arguments)


@pytest.mark.slow
def test_memory_does_not_grow_as_rows_squared(tmp_path, capsys):
    n = 50_000
    path = write_rows(tmp_path, " / ".join(["model,a,b", *(f"m{i},{i},{n - i}" for i in range(n))]))
    marked = tmp_path / "marked.csv"
    tracemalloc.start()
    try:
        run = run_cli(
            capsys, "recommend", path, "--method", "cover", "--json", "--marked-csv", marked
        )
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    result = run.json
    assert (len(result["pareto"]), len(result["models"])) == (n, 5)
    assert result["radius_by_benchmark"] == pytest.approx({"a": n / 10, "b": n / 10})
    assert peak < n**2 / 10


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_not_utf_8(answer, encoding):
    result = answer("model,a,b / Modèle-µ,80,60 / B,60,80", encoding=encoding)
    assert result["pareto"] == ["B", "Modèle-µ"]


def test_inspect_shows_the_encoding(tmp_path, capsys):
    path = write_rows(tmp_path, "model,a,b / Modèle-µ,80,60 / B,60,80", encoding="cp1252")
    assert run_cli(capsys, "inspect", path, "--json").json["encoding"] == "cp1252"
    assert "cp1252" in run_cli(capsys, "inspect", path).out


def test_the_list_shrinks_as_t_grows(answer):
    rows = "model,a,b / A,100,0 / B,96,50 / C,92,54 / D,50,96 / E,0,100"
    assert len(answer(rows, t=0)["models"]) == 5
    assert sorted(answer(rows, t=4)["models"]) == ["B", "D"]
    assert len(answer(rows, t=50)["models"]) == 1


@pytest.mark.parametrize("method", ["cover", "portfolio", "mean"])
def test_rounding(answer, method):
    result = answer("model,a,b / A,0.3,0.4 / B,0.4,0.3", t=0.1, lower=["a", "b"], method=method)
    assert len(result["models"]) == 1
    assert result["radius"] == pytest.approx(0.1)
    # The gap is 0.4 − 0.3, which must not be rounded up to 11 points.
    assert "at most 10 points" in " ".join(result["caveats"])


def test_a_dent_in_the_front(answer):
    result = answer("model,a,b / A,0,1 / B,0.6,0.6 / C,1,0", lower=["a", "b"])
    assert result["pareto"] == ["A", "B", "C"]


def test_names_are_not_markup(tmp_path, capsys):
    markup = "<b>x</b> *y* $z$ :red[r] %{x}"
    path = write_rows(tmp_path, f"model,a,b / {markup},80,60 / =1+1,60,80 / C,50,50")
    outputs = [tmp_path / "short.csv", tmp_path / "marked.csv"]
    run = run_cli(capsys, "recommend", path, "--csv", outputs[0], "--marked-csv", outputs[1])
    assert f"  {markup}  " in run.out
    assert "  =1+1  " in run.out
    for output in outputs:
        cells = [c for row in csv.reader(output.read_text("utf-8-sig").splitlines()) for c in row]
        assert {markup, "'=1+1"} <= set(cells)
        assert not any(cell.startswith("=") for cell in cells)
