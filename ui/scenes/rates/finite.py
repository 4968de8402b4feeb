"""The finite-class experiment: what searching fewer of the example's models wins and loses."""

from collections.abc import Iterator, Sequence

import numpy as np

from paretoscope.core.examples import POOLS, REPETITIONS, Outcome, Pool, example_items, outcome
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.settings import Values

NS = (5, 10, 20, 50, 100, 200, 500, 1000, 3000)
_NAMES = {"all": "all models", "front": "the Pareto set", "cover": "the cover"}
_COLOURS = {"all": theme.MUTED, "front": theme.FRONT, "cover": theme.COVER}
_SYMBOLS = {"all": "circle-open", "front": "circle", "cover": theme.COVER_SYMBOL}
_VERBS = {"wins": "beats", "loses": "loses to", "level": "is level with"}
_Curves = dict[Pool, list[Outcome]]


def draw(values: Values, quick: bool) -> Frame:
    n, known = int(values["n"]), values["columns"]
    benchmarks = example_items().benchmarks
    ks = range(1, len(benchmarks) + 1)
    by_n = {pool: [_run(pool, values, m, known) for m in NS] for pool in POOLS}
    by_k = {pool: [_run(pool, values, n, k) for k in ks] for pool in POOLS}
    now = {pool: by_k[pool][known - 1] for pool in POOLS}
    # This depends on the task alone, so that the sliders leave the axis still.
    top = float(np.ceil(150 * by_n["all"][0].mean))
    front, cover = (_VERBS[now[pool].against(now["all"])] for pool in POOLS[1:])
    n_axis = plot.axis("target items n", (NS[0], NS[-1]), log=True)
    k_axis = plot.axis("benchmarks K", (0.7, len(ks) + 0.3), dtick=1)
    y_axis = plot.axis("excess error, in points", (-0.03 * top, 1.08 * top))
    return Frame(
        {
            "samples": Figure(
                f"Against n, with {count(known, 'benchmark')}",
                _traces(NS, by_n, n, top),
                plot.plane(n_axis, y_axis),
                labels=_labels(NS, by_n, (1, 2, 6), top),
                caption=f"Known: {', '.join(benchmarks[:known])}.",
            ),
            "benchmarks": Figure(
                f"Against K, with {count(n, 'item')}",
                _traces(ks, by_k, known, top),
                plot.plane(k_axis, y_axis),
                labels=_labels(ks, by_k, (1, 3, 4), top),
                caption=" ".join(_record(pool, by_k) for pool in POOLS[1:]),
            ),
        },
        headline=f"On “{values['task']}” with {count(n, 'item')}, ERM on {_name('front')} {front} "
        f"{_name('all')}, and ERM on {_name('cover')} {cover} {_name('all')}.",
        readouts=[
            Readout(
                f"ERM on {_NAMES[pool]}",
                f"{100 * found.mean:.2f} points",
                f"{count(found.size, 'model')}; the best of them loses {number(100 * found.floor)}",
                _COLOURS[pool],
            )
            for pool, found in now.items()
        ],
        notes=[
            f"The talk's experiment, on our built-in digit classifiers: means of {REPETITIONS} "
            f"resamples of real test items. Your t is {number(100 * values['t'])} points of error. "
            "Level means within two standard errors."
        ],
    )


def prepare(values: Values) -> Iterator[float]:
    for done, n in enumerate(NS, 1):
        _run("all", values, n, 1)
        yield done / len(NS)


def _run(pool: Pool, values: Values, n: int, known: int) -> Outcome:
    return outcome(pool, values["task"], n, n_benchmarks=known, t=values["t"])


def _name(pool: Pool) -> str:
    return coloured(_NAMES[pool], _COLOURS[pool])


def _record(pool: Pool, by_k: _Curves) -> str:
    results = [mine.against(theirs) for mine, theirs in zip(by_k[pool], by_k["all"], strict=True)]
    name = coloured(_NAMES[pool].capitalize().replace("pareto", "Pareto"), _COLOURS[pool])
    return f"{name} wins {results.count('wins')}, loses {results.count('loses')}."


def _traces(xs: Sequence[int], curves: _Curves, at: int, top: float) -> list[Trace]:
    traces = [plot.line([at, at], [0, top], theme.MUTED, width=1, dash="dot")]
    for pool, outcomes in curves.items():
        ys = np.array([100 * found.mean for found in outcomes]).clip(max=top)
        hover = [f"{100 * o.mean:.2f} points, {count(o.size, 'model')}" for o in outcomes]
        marks = plot.points(xs, ys, _COLOURS[pool], size=8, symbol=_SYMBOLS[pool], hover=hover)
        traces.append(plot.line(xs, ys, _COLOURS[pool]) | marks | {"mode": "lines+markers"})
    return traces


def _labels(xs: Sequence[int], curves: _Curves, places: Sequence[int], top: float) -> list[Label]:
    """The curves' names, and the values of points that are drawn at the top but lie above it."""
    names, beyond = [], []
    for pool, at in zip(POOLS, places, strict=True):
        ys, colour = [100 * found.mean for found in curves[pool]], _COLOURS[pool]
        names.append(Label(xs[at], min(ys[at], top), _NAMES[pool], colour, "above"))
        beyond += [
            Label(x, top, f"↑ {number(y, 2)}", colour, "below")
            for x, y in zip(xs, ys, strict=True)
            if y > top
        ]
    return beyond + names
