import shlex
from datetime import date

import numpy as np
import pandas as pd
import pytest

from paretoscope import core
from paretoscope.core.advice.commands import Origin, report_with_commands
from paretoscope.core.advice.report import report_file
from paretoscope.core.examples import EXAMPLE_PATH
from tests.support.advice import cover, run_cli
from tests.support.exported import HOSTILE, words_of

PRICED = b"model,a,b,price\nbig,80,82,10\nmid,78,80,2\nold,50,55,4\n"
RESULTS = pd.DataFrame(
    {name: np.arange(100) < n for name, n in {"big": 85, "mid": 78, "old": 50}.items()}
).T


def test_the_first_page_has_all_that_a_reader_needs(tmp_path):
    plan = core.plan(PRICED, RESULTS, budget=1600, cost="price", current="old")
    plan.write_report(path := tmp_path / "report.html", task="support tickets")
    first_page = words_of(path.read_bytes().partition(b"</section>")[0])
    for expected in (
        "for support tickets?",
        date.today().isoformat(),
        "Use big.",
        "old, which you use now, is estimated to be 3",
        "mid (price 2 against 10) is estimated to be",
        "300 evaluations of 3 models, and cost 1,600 in “price”, out of a budget of 1,600.",
        "for a random sample of your task",
    ):
        assert expected in first_page
    assert "radius" not in first_page
    assert b"<script" not in path.read_bytes()


def test_it_says_what_the_library_says_of_a_list():
    result = cover(EXAMPLE_PATH, 3)
    words = words_of(report_with_commands(result, None, Origin("digits.csv"), ""))
    record = result.to_dict()
    for text in (result.headline, *result.models, *record["caveats"], *record["notes"]):
        assert text in words
    assert "digits.csv --size 3 --method cover" in words


def test_the_command_reports_its_own_list_and_options(capsys, tmp_path):
    line, out = "--t 5 --benchmarks noise blur shift --lower blur", tmp_path / "report.html"
    run = run_cli(
        capsys, "recommend", EXAMPLE_PATH, *shlex.split(line), "--report", out, "--task", "OCR"
    )
    words = words_of(out.read_bytes())
    for text in (run.out.splitlines()[0], line, "lower: your choice", "for OCR?"):
        assert text in words


def test_a_long_table_is_cut_and_stays_small():
    rows = "".join(f"gap{number},{number},\n" for number in range(500))
    complete = "".join(f"m{number},{number},{3000 - number}\n" for number in range(3000))
    page = report_file(cover(f"model,a,b\n{complete}{rows}".encode(), t=0), None)
    assert "Only the first 100 are shown" in words_of(page)
    assert "no score in b" in words_of(page)
    assert len(page) < 100_000


def test_names_stay_text():
    table = f"model,a,b,cost\n{HOSTILE}x,70,60,1\nB,60,70,2\n{HOSTILE}y,,,\n".encode()
    plan = core.plan(
        table, f"model,q1,q2\n{HOSTILE}x,1,1\nB,0,0\n".encode(), budget=50, current="B"
    )
    origin = Origin(HOSTILE, results_files=[HOSTILE])
    page = report_with_commands(core.recommend(table, 1), plan, origin, HOSTILE)
    assert f"use {plan.choice}" in words_of(page)
    assert b"<img src=x" not in page


@pytest.mark.parametrize("results", [None, RESULTS])
def test_a_plan_without_a_table_has_a_report(results):
    assert "big" in words_of(
        report_file(None, core.plan(None, results, budget=400, also=["big", "mid"]))
    )


def test_a_report_never_replaces_a_table(tmp_path):
    with pytest.raises(core.InputError, match=r"ending \.html"):
        core.recommend(PRICED).write_report(tmp_path / "table.csv")


def test_cheaper_goes_by_the_price_and_not_by_an_earlier_cost(tmp_path):
    table = b"model,a,b,latency,price\nbig,80,82,1,10\nmid,78,80,5,2\nold,50,55,3,4\n"
    core.plan(table, RESULTS).write_report(path := tmp_path / "report.html")
    assert "mid (price 2 against 10)" in words_of(path.read_bytes())


def test_it_says_when_results_were_given_and_not_used():
    origin = Origin("scores.csv", results_files=["runs.csv"])
    report = report_with_commands(core.recommend(PRICED), None, origin, task="")
    assert "This rests on the table alone." in words_of(report)


def test_it_names_the_cost_that_the_choice_lacks(tmp_path):
    table = b"model,a,b,latency,price\nbig,80,82,1,\nmid,78,80,5,2\nold,50,55,3,4\n"
    core.plan(table, RESULTS).write_report(path := tmp_path / "report.html")
    assert "No price is known for big." in words_of(path.read_bytes())
