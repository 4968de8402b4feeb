"""The commands `recommend` and `plan`, from a table to a decision."""

import os
import shlex

import pandas as pd
import pytest

from paretoscope import core
from paretoscope.core.advice.export import Origin, list_command, plan_command
from paretoscope.core.examples import EXAMPLES
from tests.support.advice import run_cli, write_rows
from tests.support.exported import words_of

TABLE = EXAMPLES["llm"].path


def test_the_copied_commands_give_the_librarys_answers(capsys):
    options = {"weights": {"GSM8K": 2.5}, "missing": "drop", "limit": ["Size (B)<=13"]}
    groups = [("Winograd", "XWinograd")]
    origin = Origin(str(TABLE), groups=groups)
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
    assert run_cli(capsys, *line).out.startswith("Stop, and use B.")
    first_page = words_of(report.read_bytes().partition(b"</section>")[0])
    assert "Stop, and use B." in first_page
    assert "cost is 7" in first_page


@pytest.mark.parametrize("spelling", ["~/table.csv", "link.csv", "./sub/../table.csv"])
@pytest.mark.parametrize(
    "line", ["recommend --csv", "shortlist --report", "plan --budget 9 --template"]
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
