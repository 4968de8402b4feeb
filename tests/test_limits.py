"""Advice, commands and pages work at the stated limits, and what is just past one is refused.

The limits of each file format are tested in core/tables/test_stated_limits.py.
"""

from functools import cache

import numpy as np
import pandas as pd
import pytest

from paretoscope import core
from paretoscope.core.advice import describe, recommend
from paretoscope.core.advice.folds import plan_folds
from paretoscope.core.pareto.dominance import nearest_rows
from paretoscope.core.tables import File
from paretoscope.ui.registry import PAGES
from paretoscope.ui.settings import Choice
from paretoscope.ui.workspace import Workspace
from tests.support.advice import cover, run_cli

pytestmark = pytest.mark.slow

SMALL = b"model,a,b\nA,90,60\nB,60,85\n"


@cache
def scores(n_models, n_benchmarks):
    rng = np.random.default_rng(0)
    values = rng.integers(20, 60, (n_models, 1)) + rng.integers(0, 20, (n_models, n_benchmarks))
    names = pd.Index([f"net-{i}" for i in range(n_models)], name="model")
    return pd.DataFrame(values, names, [f"suite-{k}" for k in range(n_benchmarks)])


def csv(frame):
    return frame.to_csv().encode()


LIMITS = {
    "models": (200_000, lambda n: core.recommend(csv(scores(n, 2)))),
    "columns": (2_000, lambda n: core.recommend(csv(scores(4, n - 1)))),
    "benchmarks, transposed": (
        2_000,
        lambda n: core.read_table(csv(scores(4, n).T), layout="transposed"),
    ),
    "candidates": (200, lambda n: core.plan(scores(201, 3), budget=100, size=n)),
    "budget": (1_000_000, lambda n: core.plan(SMALL, budget=n)),
    "rounds": (100, lambda n: core.plan(SMALL, budget=500, rounds=n)),
    "risks of a smooth front": (32, lambda n: core.lp_front(2, n)),
    "p": (50, core.lp_front),
}


@pytest.mark.parametrize("name", LIMITS)
def test_a_limit_is_reached_and_not_passed(name):
    limit, work = LIMITS[name]
    work(limit)
    with pytest.raises(core.InputError):
        work(limit + 1)


@pytest.mark.parametrize(
    "words",
    [
        "inspect",
        "recommend --method cover --size 2 --why net-0 --marked-csv marked.csv --report report.html",
        "recommend --size 2 --csv list.csv --report report.html",
        "backtest --size 2",
        "plan --results items.csv",
        "plan --budget 100 --results items.csv --report report.html",
    ],
    ids=lambda words: words.split()[0],
)
def test_every_command_takes_many_benchmarks(tmp_path, monkeypatch, capsys, words):
    monkeypatch.chdir(tmp_path)
    scores(6, 256).to_csv("table.csv")
    (scores(6, 12) % 2).to_csv("items.csv")
    command, *options = words.split()
    assert run_cli(capsys, command, "table.csv", *options, "--json").json


def test_a_list_says_that_only_some_of_many_benchmarks_were_hidden():
    result = core.recommend(scores(6, 1_200), 2)
    said = " ".join(describe.recommendation.caveats(result))
    assert f"We hid {len(result.hidden.losses)} of the 1,200 benchmarks" in said
    assert "on all 1,200 benchmarks" in said


def test_the_estimates_of_several_models_are_told_apart():
    table = scores(8, 6).astype(float)
    leaders = table.mean(axis=1).nlargest(2).index
    table.loc[leaders, ["suite-0", "suite-1"]] = np.nan
    said = " ".join(describe.recommendation.caveats(core.recommend(table, 7)))
    assert "on suite-0 and suite-1; net-" in said


def test_a_list_of_nearly_all_of_a_front_is_not_compared_with_itself(monkeypatch):
    result = cover(b"model,a,b\nA,90,60\nB,89,61\nC,75,75\nD,60,90\n", t=1)
    asked = []

    def nearest(members, points):
        asked.append(len(points))
        return nearest_rows(members, points)

    monkeypatch.setattr(recommend, "nearest_rows", nearest)
    assert sorted(member.stands_for for member in result.members) == [0, 0, 1]
    assert asked == [1]


def test_a_back_test_runs_fewer_folds_on_a_very_wide_table():
    folds = {k: len(plan_folds(cover(scores(6, k), 2).comparison).folds) for k in (256, 1_999)}
    assert folds[256] == 200 > folds[1_999] >= 50


@pytest.mark.parametrize("page", ["explore", "benchmarks"])
def test_every_view_of_a_table_takes_many_benchmarks(page):
    scene = PAGES[page].scene(wide_workspace())
    choices = {each.key: each.options for each in scene.settings if isinstance(each, Choice)}
    views = [{key: option} for key in ("view", "method") for option in choices.get(key, ())]
    for view in views:
        frame = scene.frame(view, quick=True)
        assert frame.panels or frame.warning


@pytest.mark.parametrize("page", [name for name, page in PAGES.items() if page.scene])
def test_every_page_opens_beside_a_table_of_many_benchmarks(page):
    assert PAGES[page].scene(wide_workspace()).frame(quick=True).panels


@cache
def wide_workspace():
    return Workspace.read(File("wide.csv", csv(scores(12, 256))))
