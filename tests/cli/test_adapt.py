import os
import re
from pathlib import Path

import pandas as pd
import pytest

from paretoscope import ROOT
from tests.support.advice import run_cli
from tests.support.environments import sites


@pytest.fixture
def adapt(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sites().to_csv("all.csv", index=False)
    sites(20, seed=1).to_csv("new.csv", index=False)
    return lambda *more: run_cli(capsys, "adapt", "all.csv", "--response", "y", *more)


def test_the_verdict_comes_first(adapt):
    run = adapt("--environment", "site", "--target", "north")
    first, second, *_ = run.out.splitlines()
    assert re.match(r"(Yes|No|Can't tell)\b.* with all 150 target rows\.", first)
    assert re.search(r"[Uu]se .*\. Expect a typical error of 0\.7", second)


@pytest.mark.parametrize("n", [5, 30, "all"])
def test_the_recommended_estimator_is_among_the_best(adapt, n):
    record = adapt("--target", "north", "--n", n, "--json").json
    errors = {key: each["error"] for key, each in record["estimators"].items() if each["error"]}
    del errors["oracle"]
    assert errors[record["recommended"]] <= 1.03 * min(errors.values())
    assert record["expected_error"] >= errors[record["recommended"]]


def test_the_predictions_are_those_of_the_marked_coefficients(adapt):
    new = sites(3, seed=2)[["c", "b", "a"]].assign(name="=1+1")
    new.to_csv("rows.csv", index=False)
    files = ["--coefficients", "c.csv", "--predict", "rows.csv", "--predictions", "p.csv"]
    record = adapt("--target", "north", *files, "--json").json
    marked = pd.read_csv("c.csv", index_col="term").iloc[:, 0]
    assert marked.name == f"{record['predictor']['recommended']} (recommended)"
    assert marked.iloc[1:].to_dict() == pytest.approx(record["predictor"]["coef"])
    written = pd.read_csv("p.csv")
    expected = marked["(intercept)"] + new[["a", "b", "c"]] @ marked.iloc[1:]
    assert written["predicted y"].tolist() == pytest.approx(expected.tolist())
    assert set(written["name"]) == {"'=1+1"}


@pytest.mark.parametrize(
    "more",
    [
        ["--target", "north", "--coefficients", "./all.csv"],
        ["--target", "north", "--coefficients", "link.csv"],
        ["--target-file", "new.csv", "--coefficients", "new.csv"],
        ["--target", "north", "--predict", "new.csv", "--predictions", "new.csv"],
        ["--target", "north", "--predict", "new.csv", "--predictions", "x", "--coefficients", "x"],
    ],
)
def test_no_output_replaces_an_input_or_another_output(adapt, more):
    os.link("all.csv", "link.csv")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert adapt(*more).status == 2
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_wild_value_is_a_doubt(adapt):
    table = sites()
    table.loc[400, "y"] = -9999
    table.to_csv("all.csv", index=False)
    run = adapt("--target", "north", "--json")
    assert "CHECK THIS. “y” is −9,999" in run.err
    assert (run.json["target_rows"], len(run.json["doubts"])) == (149, 1)
    assert adapt("--target", "north", "--keep-wild", "--json").json["target_rows"] == 150


def test_the_options_act(adapt):
    run = adapt(
        "--target-file", "new.csv", "--n", 5, "--features", "a", "c", "--log", "c", "--json"
    )
    assert (run.json["features"], run.json["held_out"]) == (["a", "log(c)"], 20)
    assert run.json["estimators"]["two_stage"]["error"] is None
    assert run.json["estimators"]["source"]["coef"]["a"] == pytest.approx(2, abs=0.1)
    assert "two-stage needs 8" in run.err


@pytest.mark.parametrize("target", [["--target", "north"], ["--target-file", "new.csv"]])
def test_a_named_encoding_is_used_for_both_files(adapt, target):
    for name in ("all.csv", "new.csv"):
        sites().rename(columns={"a": "łódź"}).to_csv(name, index=False, encoding="cp1250")
    assert adapt(*target, "--encoding", "cp1250", "--json").json["features"][0] == "łódź"


@pytest.mark.parametrize(
    "more",
    [
        ["--target", "north", "--encoding", "no-such"],
        [],
        ["--target", "south"],
        ["--target", "north", "--n", 101],
        ["--target-file", "no"],
        ["--target", "north", "--n", "some"],
        ["--target", "north", "--predict", "new.csv"],
        ["--target", "north", "--predict", "no", "--predictions", "p.csv"],
    ],
)
def test_bad_input_is_one_message(adapt, more):
    run = adapt(*more)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)


def test_the_manual_names_every_key_and_option(adapt):
    text = (ROOT / "docs" / "reference" / "adapt.md").read_text("utf-8")
    record = adapt("--target", "north", "--json").json
    keys = [*record, *record["estimators"], *record["estimators"]["erm"], *record["subsets"][0]]
    assert [key for key in keys if f"`{key}`" not in text] == []
    options = set(re.findall(r"--[a-z-]+", adapt("--help").out))
    assert {option for option in options if option not in text} == {"--help"}


@pytest.mark.slow
def test_the_light_tunnels_colours_predict_as_published(capsys, real_data):
    file = real_data / "environments" / "light_tunnel.csv"
    options = ["--response", "ir_2", "--target", "reference", "--features", "red", "green", "blue"]
    record = run_cli(capsys, "adapt", file, *options, "--json").json
    assert record["curve"]["target_only"][-1] ** 0.5 == pytest.approx(194, rel=0.03)


@pytest.mark.slow
def test_the_source_model_is_recommended_where_it_is_best(capsys, real_data):
    file = real_data / "environments" / "light_tunnel.csv"
    options = ["--response", "ir_2", "--target", "green_mid", "--n", 30, "--json"]
    record = run_cli(capsys, "adapt", file, *options).json
    assert (record["recommended"], record["helped"], record["doubts"]) == ("source", "no", [])
    assert record["status"] == "all rejected"
    assert all(subset["change"] > 0 for subset in record["subsets"])


def test_groups_and_classes_can_be_named(adapt):
    table = sites().assign(k=lambda rows: rows.index // 5)
    table.assign(y=table.y.gt(13).map({True: "ill", False: "fit"})).to_csv("all.csv", index=False)
    options = ["--target", "north", "--group", "k", "--positive", "fit"]
    run = adapt(*options, "--predict", "new.csv", "--predictions", "p.csv")
    assert re.search(r"Brier score of 0\.0\d+, on a new “k”", run.out)
    chances = pd.read_csv("p.csv")["predicted y (probability of fit)"]
    assert chances.between(0, 1).all()
    assert ((chances > 0.5) == (pd.read_csv("new.csv").y <= 13)).tail(20).mean() > 0.8
    assert adapt(*options, "--json").json["units"] == {"kind": "groups", "column": "k", "count": 30}
