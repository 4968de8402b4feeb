"""Each limit that the manual states: what is at it works, and what is just past it is refused."""

import io
import zipfile
from functools import cache

import numpy as np
import pandas as pd
import pytest
import xlsxwriter

from paretoscope import core
from paretoscope.core.tables import File
from paretoscope.core.tables.formats import limits, read_grid
from paretoscope.ui.registry import PAGES
from paretoscope.ui.settings import Choice
from paretoscope.ui.workspace import Workspace
from tests.support.advice import run_cli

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


def of_bytes(size):
    """A thousand models, each with a long remark."""
    rows = b"model,a,remark\n" + b"".join(b"m%d,1,%s\n" % (i, b"x" * 52_000) for i in range(1000))
    rest = size - len(rows)
    lines = [b"n%d,2," % i for i in range(10)]
    lines = [line.ljust(rest // 10 - 1, b"x") + b"\n" for line in lines]
    return (rows + b"".join(lines))[:-1].ljust(size, b"x")


def workbook(n_rows=2, n_sheets=1):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for _ in range(n_sheets):
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["model", "a"])
            sheet.write_row(1, 0, ["A", 1])
    longer = io.BytesIO()
    more = b"".join(
        b'<row r="%d"><c r="B%d"><v>1</v></c></row>' % (row, row) for row in range(3, n_rows + 1)
    )
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(longer, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", more + b"</sheetData>"))
    return longer.getvalue()


def nested_json(depth):
    return b'[{"model": "A", "a": 1, "b": ' + b"[" * (depth - 2) + b"]" * (depth - 2) + b"}]"


LIMITS = {
    "bytes": (50 * 2**20, lambda n: read_grid(of_bytes(n))),
    "lines": (3_000_000, lambda n: read_grid(b"a,1\n" * n)),
    "models": (200_000, lambda n: core.recommend(csv(scores(n, 2)))),
    "columns": (2_000, lambda n: core.recommend(csv(scores(4, n - 1)))),
    "benchmarks, transposed": (
        2_000,
        lambda n: core.read_table(csv(scores(4, n).T), layout="transposed"),
    ),
    "rows of a sheet": (200_001, lambda n: read_grid(workbook(n_rows=n))),
    "sheets": (500, lambda n: read_grid(workbook(n_sheets=n))),
    "rows of a document": (200_010, lambda n: read_grid(b"|m|a|\n|-|-|\n" + b"|A|1|\n" * (n - 1))),
    "levels of JSON": (32, lambda n: read_grid(nested_json(n))),
    "cells": (10_000_000, limits.check_cells),
    "files": (10_000, lambda n: limits.check_files(n, 0)),
    "unpacked bytes": (200 * 2**20, lambda n: limits.check_files(1, n)),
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
        "shortlist --size 2 --why net-0 --marked-csv marked.csv --report report.html",
        "recommend --size 2 --csv list.csv --report report.html",
        "backtest --size 2 --budget 100",
        "pick --results items.csv",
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


@pytest.mark.parametrize(
    "page", ["tradeoffs", "monotonicity", "covers", "density", "rates", "benchmarks"]
)
def test_every_view_of_a_table_takes_many_benchmarks(page):
    scene = PAGES[page].scene(wide_workspace())
    choices = {each.key: each.options for each in scene.settings if isinstance(each, Choice)}
    table = {"front": "table"} if "front" in choices else {}
    views = [{key: option} for key in ("view", "method") for option in choices.get(key, ())]
    for view in views:
        frame = scene.frame(table | view, quick=True)
        assert frame.panels or frame.warning


@pytest.mark.parametrize("page", [name for name, page in PAGES.items() if page.scene])
def test_every_page_opens_beside_a_table_of_many_benchmarks(page):
    assert PAGES[page].scene(wide_workspace()).frame(quick=True).panels


@cache
def wide_workspace():
    return Workspace.read(File("wide.csv", csv(scores(12, 256))))
