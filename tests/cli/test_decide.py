"""The commands `recommend` and `plan`, from a table to a decision."""

import os
import shlex

import pandas as pd
import pytest

from paretoscope import core
from paretoscope.core.advice.commands import Origin, list_command, plan_command
from paretoscope.core.examples import EXAMPLES
from tests.support.advice import run_cli, write_rows
from tests.support.exported import words_of

TABLE = EXAMPLES["llm"].path


def test_the_copied_commands_give_the_librarys_answers(capsys):
    options = {"weights": {"GSM8K": 2.5}, "missing": "drop", "limit": ["Size (B)<=13"]}
    groups = [("Winograd", "XWinograd")]
    origin = Origin(str(TABLE))
    result = core.recommend(TABLE, 3, groups=groups, **options)
    plan = core.plan(TABLE, budget=300, size=9, max_items=40, **options)
    for record, line in (
        (result, list_command(result, origin)),
        (plan, plan_command(plan, origin)),
    ):
        printed = run_cli(capsys, *shlex.split(line)[1:], "--json").json
        assert printed | record.to_dict() == printed


def test_rounds_through_the_template_end_in_a_report_that_names_the_winner(capsys, tmp_path):
    table = write_rows(tmp_path, "model,a,b,cost / A,80,60,1 / B,60,80,7 / C,70,69,2")
    results, report = [], tmp_path / "report.html"
    for turn in range(6):
        out = tmp_path / f"round {turn}.csv"
        line = ["plan", table, "--budget", 300, *results, "--template", out, "--report", report]
        if not run_cli(capsys, *line, "--json").json["next"]:
            break
        lines = pd.read_csv(out)
        lines["score"] = lines["score"].fillna(
            1.0 * ((lines["model"] == "B") | (lines.index % 3 == 0))
        )
        lines.to_csv(out, index=False)
        results = ["--results", out]
    assert run_cli(capsys, *line).out.startswith("Use B.")
    first_page = words_of(report.read_bytes().partition(b"</section>")[0])
    assert "Use B." in first_page
    assert "against 7)" in first_page


@pytest.mark.parametrize("spelling", ["~/table.csv", "link.csv", "./sub/../table.csv"])
@pytest.mark.parametrize(
    "line", ["recommend --csv", "recommend --report", "plan --budget 9 --template"]
)
def test_no_output_replaces_an_input(capsys, tmp_path, monkeypatch, spelling, line):
    table = write_rows(tmp_path, "model,a / A,1 / B,2")
    before = table.read_bytes()
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    os.link(table, "link.csv")
    os.mkdir("sub")
    command, *options = line.split()
    assert run_cli(capsys, command, spelling, *options, table).status == 2
    assert table.read_bytes() == before


def test_a_template_never_replaces_results(capsys, tmp_path):
    filled = write_rows(tmp_path, "model,item,score / gpt2,item 1,1 / phi-2,item 1,0")
    assert (
        "already holds results"
        in run_cli(capsys, "plan", TABLE, "--budget", 99, "--template", filled).err
    )


@pytest.fixture
def decide(capsys, tmp_path):
    table = write_rows(tmp_path, "model,a,b / Ant,90,40 / Bee,40,90 / Cat,10,10")
    rows = "model,q1,q2,q3,q4 / Ant,1,1,1,0 / Bee,0,1,0,0 / Kat,1,0,1,0"
    items = write_rows(tmp_path, rows, name="items.csv")
    return lambda *more: run_cli(capsys, "plan", table, "--results", items, *more)


def test_without_a_budget_the_decision_comes_first(decide):
    run = decide()
    assert "Ant" in run.out.partition(".")[0]
    assert "Pareto ERM" in run.out
    assert "“Kat” (nearest: “Cat”)" in run.out
    assert "Higher results count as better" in run.err
    assert decide("--json").json["next"] == {}
    assert decide("--json", "--results-lower").json["choice"] == "Bee"


@pytest.mark.parametrize(
    "more", [["--results", "absent.csv"], ["--results-lower", "--results-higher"]]
)
def test_bad_input_is_one_message(decide, more):
    run = decide(*more)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
