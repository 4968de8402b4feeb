"""The time to advise on a large table, to back-test and plan on a small one, and to start the command."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

import moocore
import numpy as np
import pandas as pd

from paretoscope import ROOT
from paretoscope.core import BenchmarkTable, backtest, plan, read_table, recommend
from paretoscope.ui.choices import Choices
from paretoscope.ui.scenes.benchmarks import list_scene
from paretoscope.ui.workspace import Workspace
from tools.bench_report import seconds, seconds_in_turn, table, verdict

_KINDS = ("independent", "correlated")
_MAX_RATIO = 1.5


def made_up_table(kind: str, models: int, benchmarks: int) -> bytes:
    """Scores of which nearly all rows are on the front, or that mostly follow a model's skill."""
    rng = np.random.default_rng(0)
    if kind == "independent":
        scores = rng.uniform(0, 100, (models, benchmarks))
    else:
        scores = rng.normal(rng.normal(50, 8, (models, 1)), 5, (models, benchmarks)).clip(0, 100)
    names = pd.Index([f"net-{i}" for i in range(models)], name="model")
    columns = [f"suite-{j}" for j in range(benchmarks)]
    return pd.DataFrame(scores.round(2), names, columns).to_csv().encode()


def _first_answer(scores: BenchmarkTable) -> None:
    workspace = Workspace((), scores, Choices.guessed(scores))
    workspace.questions()
    list_scene(workspace).frame()


def _large_rows() -> Iterator[list[object]]:
    for kind in _KINDS:
        file = made_up_table(kind, 100_000, 20)
        reading, scores = seconds(partial(read_table, file)), read_table(file)
        risks = np.ascontiguousarray(-scores.scores.to_numpy())
        front, advice, page = seconds_in_turn(
            partial(moocore.is_nondominated, risks, keep_weakly=True),
            partial(recommend, scores),
            partial(_first_answer, scores),
        )
        cells: list[object] = [kind, f"{reading:.2f}", f"{front:.2f}"]
        for spent, ratio in [
            (advice, advice / front),
            (page, (reading + page) / (reading + front)),
        ]:
            cells += [
                f"{spent:.2f}",
                f"{ratio:.2f}",
                verdict(f"≤ {_MAX_RATIO}", ratio <= _MAX_RATIO),
            ]
        yield cells


def _backtest(scores: BenchmarkTable) -> tuple[float, int]:
    """The time and the number of folds. The list is new each time, since it keeps its folds."""
    result = recommend(scores, method="cover")
    folds: list[int] = []
    spent = seconds(lambda: folds.append(len(backtest(result).targets)), runs=1)
    return spent, folds[0]


def _backtest_rows() -> Iterator[list[object]]:
    for kind in _KINDS:
        tables = [read_table(made_up_table(kind, models, 200)) for models in (300, 3000)]
        rounds = [[_backtest(scores) for scores in tables] for _ in range(2)]
        (small, small_folds), (large, large_folds) = map(min, zip(*rounds, strict=True))
        times = [f"{small:.2f}", small_folds, f"{large:.2f}", large_folds]
        yield [kind, *times, f"{small / large:.2f}", verdict("< 1", small < large)]


def _plan_rows() -> Iterator[list[object]]:
    for kind in _KINDS:
        scores = read_table(made_up_table(kind, 400, 50))
        models = recommend(scores, 10).models
        for n_results, target in ((300, 50), (100_000, 1000)):
            index = pd.MultiIndex.from_product([models, range(n_results // len(models))])
            results = index.to_frame(index=False, name=["model", "item"])
            results["score"] = np.random.default_rng(0).integers(0, 2, n_results)
            spent = 1000 * seconds(partial(plan, scores, results, budget=2 * n_results))
            yield [kind, f"{n_results:,}", f"{spent:.0f}", verdict(f"< {target:,}", spent < target)]


def _start_rows() -> Iterator[list[object]]:
    for words in ("--version", "--help", "adapt --help", "recommend assets/example/digits.csv"):
        script = (
            f"import sys, time, cli; cli.main({words.split()}); "
            "print(time.process_time(), *sorted({'numpy', 'pandas'} & sys.modules.keys()))"
        )
        printed = subprocess.check_output(
            [sys.executable, "-c", script], cwd=ROOT, stderr=subprocess.DEVNULL, encoding="utf-8"
        )
        spent, *loaded = printed.splitlines()[-1].split()
        target = verdict("neither", not loaded) if "--" in words else ""
        yield [f"`{words}`", f"{float(spent):.2f}", " and ".join(loaded) or "neither", target]


def report() -> Iterator[str]:
    base = ["100,000 × 20", "reading, s", "moocore's front, s"]
    advice = ["`recommend`, s", "× front", "target"]
    page = ["first answer, s", "with reading, × reading and front", "target"]
    yield from table([*base, *advice, *page], _large_rows())
    sizes = ["300 × 200, s", "folds", "3,000 × 200, s", "folds"]
    yield from table(["`backtest`", *sizes, "ratio", "target"], _backtest_rows())
    yield from table(["`plan`, 400 × 50", "results", "ms", "target"], _plan_rows())
    yield from table(["`paretoscope`", "s", "NumPy or pandas loaded", "target"], _start_rows())
