import re

import pytest

from paretoscope.cli import ROOT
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
    assert re.match(r"With 30 target rows, .* below the source model", run.out)
    assert "The oracle is no estimator" in run.out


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
    ],
)
def test_bad_input_is_one_message(adapt, more):
    run = adapt(*more)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)


def test_the_manual_names_every_key_and_option(adapt):
    text = (ROOT / "docs" / "environments.md").read_text("utf-8")
    record = adapt("--target", "north", "--json").json
    keys = [*record, *record["estimators"], *record["estimators"]["erm"], *record["subsets"][0]]
    assert [key for key in keys if f"`{key}`" not in text] == []
    options = set(re.findall(r"--[a-z-]+", adapt("--help").out))
    assert {option for option in options if option not in text} == {"--help"}


def test_the_light_tunnels_colours_predict_as_published(capsys, real_data):
    file = real_data / "environments" / "light_tunnel.csv"
    options = ["--response", "ir_2", "--target", "reference", "--features", "red", "green", "blue"]
    record = run_cli(capsys, "adapt", file, *options, "--json").json
    assert record["curve"]["target_only"][-1] ** 0.5 == pytest.approx(194, rel=0.03)
