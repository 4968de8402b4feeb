import shlex

from paretoscope import core
from paretoscope.core.advice import describe
from paretoscope.core.advice.backtest import backtest
from paretoscope.core.advice.commands import Origin
from paretoscope.core.examples import EXAMPLE_PATH
from paretoscope.ui.export import report_file
from tests.support.advice import cover, run_cli
from tests.support.exported import HOSTILE, recordings, words_of


def test_it_says_what_the_library_says():
    result = cover(EXAMPLE_PATH, 3)
    page = report_file(result, Origin("digits.csv"))
    words = words_of(page)
    expected = [
        describe.recommendation.headline(result),
        describe.backtest.verdict(backtest(result)),
        "digits.csv --size 3 --method cover",
    ]
    for text in (
        *expected,
        *result.models,
        *describe.recommendation.caveats(result),
        *result.comparison.all_notes,
    ):
        assert text in words
    assert len(recordings(page)) == 4


def test_it_names_the_left_out_and_says_why_there_is_no_back_test():
    result = cover(f"model,acc\nA,70\nB,60\n{HOSTILE}x,\n".encode())
    page = report_file(result, Origin(HOSTILE))
    assert "no score in acc" in words_of(page).replace("“", "").replace("”", "")
    assert len(recordings(page)) == 2
    assert HOSTILE in words_of(page)
    assert b"<img src=x" not in page


def test_the_command_reports_its_own_list_and_options(capsys, tmp_path):
    line = "--t 5 --benchmarks noise blur shift --lower blur"
    out = tmp_path / "report.html"
    run = run_cli(capsys, "recommend", EXAMPLE_PATH, *shlex.split(line), "--report", out)
    words = words_of(out.read_bytes())
    assert run.out.splitlines()[0] in words
    assert line in words
    assert "lower: your choice" in words


def test_a_long_table_is_cut_and_says_so():
    rows = "".join(f"gap{number},{number},\n" for number in range(230))
    complete = "".join(f"m{number},{number},{300 - number}\n" for number in range(300))
    words = words_of(report_file(cover(f"model,a,b\n{complete}{rows}".encode()), Origin("t.csv")))
    assert "And 30 more" in words


def test_a_tested_models_name_stays_text():
    table = f"model,a,b,cost\n{HOSTILE}x,70,60,1\nB,60,70,2\n".encode()
    plan = core.plan(table, f"model,q1,q2\n{HOSTILE}x,1,1\nB,0,0\n".encode(), budget=50)
    page = report_file(core.recommend(table, 1), Origin("t.csv", results_files=[HOSTILE]), plan)
    assert f"use {plan.choice}" in words_of(page)
    assert b"<img src=x" not in page
