import re

import pytest

from paretoscope import ROOT
from tests.support.advice import run_cli, write_rows


@pytest.fixture
def pick(capsys, tmp_path):
    table = write_rows(tmp_path, "model,a,b / Ant,90,40 / Bee,40,95 / Cat,10,10")
    rows = "model,q1,q2,q3 / Ant,1,1,0 / Bee,0,1,0 / Kat,1,1,1"
    items = write_rows(tmp_path, rows, name="items.csv")
    return lambda *more: run_cli(capsys, "pick", table, "--size", 2, "--results", items, *more)


def test_the_verdict_comes_first(pick):
    run = pick()
    assert run.out.startswith("Pick “Ant” for now")
    assert "“Kat” (nearest: “Cat”)" in run.out
    assert "Higher results count as better" in run.err


def test_the_options_act(pick):
    assert pick("--json", "--results-lower").json["choice"] == "Bee"
    level, led = pick("--json").json, pick("--json", "--prior", "leaderboard").json
    assert led["weights"]["Bee"] > level["weights"]["Bee"]
    assert led["chance_best"] == level["chance_best"]


@pytest.mark.parametrize(
    "more", [["--results", "absent.csv"], ["--seed", "-1"], ["--results-lower", "--results-higher"]]
)
def test_bad_input_is_one_message(pick, more):
    run = pick(*more)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)


def test_the_manual_names_every_key_and_option(pick):
    text, record = (ROOT / "docs" / "reference" / "pick.md").read_text("utf-8"), pick("--json").json
    names = {*record, *record["models"][0], *re.findall(r"--results[a-z-]*", pick("--help").out)}
    assert [name for name in names if f"`{name}" not in text] == []
