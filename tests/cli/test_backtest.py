import re

from paretoscope import ROOT
from paretoscope.core.examples import EXAMPLE_PATH
from tests.support.advice import run_cli, write_rows

ODD = "model,a,b,c / A,90,10,50 / B,10,90,40 / C,5,5,70"


def test_a_column_outside_the_benchmarks_can_be_the_target(capsys, tmp_path):
    words = ["backtest", write_rows(tmp_path, ODD), "--benchmarks", "a", "b", "--hold-out", "c"]
    got = run_cli(capsys, *words, "--t", 0, "--json").json["targets"]["c"]
    assert [got[key] for key in ("omega_0", "omega_t", "violations", "regret")] == [30, 30, 2, 20]
    turned = run_cli(capsys, *words, "--lower", "c")
    assert "held its best model" in turned.out
    assert "no effect" not in turned.err


def test_one_benchmark_is_refused(capsys):
    run = run_cli(capsys, "backtest", EXAMPLE_PATH, "--benchmarks", "blur")
    assert (run.status, run.out) == (2, "")
    assert "at least two benchmarks" in run.err


def test_the_docs_name_every_key(capsys):
    words = ["backtest", EXAMPLE_PATH, "--group", "blur", "noise"]
    record = run_cli(capsys, *words, "--json").json
    assert record["folds"] == 5
    keys = {*record, *record["targets"]["blur"]}
    assert keys <= set(
        re.findall(r"`(\w+)`", (ROOT / "docs" / "reference" / "backtest.md").read_text("utf-8"))
    )
