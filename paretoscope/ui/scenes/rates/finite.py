"""The view of the digit classifiers: what searching fewer of them wins and loses."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from paretoscope.core.defaults import CONFIDENCE
from paretoscope.core.example_runs import POOLS, REPETITIONS, Outcome, Pool, run_erm
from paretoscope.core.examples import example_items
from paretoscope.core.phrases import count, listed, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.digits import task_digit, task_sentence
from paretoscope.ui.settings import Values

from .learners import LEARNER_STYLES, VERBS

_NS = (5, 10, 20, 50, 100, 200, 500, 1000, 3000)

Curves = Mapping[Pool, Sequence[Outcome]]

_POOL_NAMES = {"all": "all models", "front": "the front", "cover": "the cover"}

_POOL_STYLES = {
    "all": LEARNER_STYLES["all"],
    "front": LEARNER_STYLES["front"],
    "cover": LEARNER_STYLES["pareto"],
}


def draw_finite(values: Values, quick: bool) -> Frame:
    n, n_known, task = int(values["n"]), values["columns"], values["task"]
    benchmarks = example_items().benchmarks
    ks = range(1, len(benchmarks) + 1)
    by_n = {pool: [_run(pool, values, size, n_known) for size in _NS] for pool in POOLS}
    by_k = {pool: [_run(pool, values, n, k) for k in ks] for pool in POOLS}
    now = {pool: by_k[pool][n_known - 1] for pool in POOLS}
    # This depends on the task alone, so that the sliders leave the axis still.
    top = float(np.ceil(150 * by_n["all"][0].mean))
    error_axis = plot.axis("excess error, in points", (-0.03 * top, 1.08 * top))
    against_n = Figure(
        f"Against n, with {count(n_known, 'benchmark')}",
        _traces(_NS, by_n, n, top),
        plot.plane(plot.axis("target samples n", (_NS[0], _NS[-1]), log=True), error_axis),
        labels=_labels(_NS, by_n, (1, 2, 6), top),
        caption=f"The benchmarks are these kinds of digit: {', '.join(benchmarks[:n_known])}.",
    )
    against_k = Figure(
        f"Against K, with {count(n, 'sample')}",
        _traces(ks, by_k, n_known, top),
        plot.plane(plot.axis("benchmarks K", (0.7, len(ks) + 0.3), dtick=1), error_axis),
        labels=_labels(ks, by_k, (1, 3, 4), top),
        caption=_wins_and_losses(ks, by_k),
    )
    return Frame(
        {"digit": task_digit(task), "samples": against_n, "benchmarks": against_k},
        headline=_headline(now, task, n),
        readouts=[_readout(pool, outcome) for pool, outcome in now.items()],
        notes=[
            f"{task_sentence(task)} Each value is the mean of {REPETITIONS} draws of real test digits. "
            f"A point is one percentage point of error, and t is {number(100 * values['t'])} points. "
            f"“Level” means that the {CONFIDENCE:.0%} interval of the difference includes zero."
        ],
        columns=(1, 3, 3),
    )


def prepare_finite(values: Values) -> Iterator[float]:
    for done, n in enumerate(_NS, 1):
        _run("all", values, n, n_benchmarks=1)
        yield done / len(_NS)


def _run(pool: Pool, values: Values, n: int, n_benchmarks: int) -> Outcome:
    return run_erm(pool, values["task"], n, n_benchmarks=n_benchmarks, t=values["t"])


def _headline(outcomes: Mapping[Pool, Outcome], task: str, n: int) -> str:
    def verdict(pool: Pool) -> str:
        verb = VERBS[int(outcomes[pool].gain_over(outcomes["all"]).sign)]
        return f"searching {_name(pool)} {verb} searching {_name('all')}"

    return f"With {count(n, 'sample')} of “{task}”, {verdict('front')}, and {verdict('cover')}."


def _wins_and_losses(ks: Sequence[int], curves: Curves) -> str:
    """At which of `ks` each smaller pool clearly beats all models, and at which it loses to them."""
    sentences = []
    for pool in POOLS[1:]:
        pairs = zip(curves[pool], curves["all"], strict=True)
        signs = np.array([mine.gain_over(everything).sign for mine, everything in pairs])
        parts = [
            f"{verb} at K = {listed([str(k) for k in found], limit=len(ks))}"
            for verb, sign in (("wins", 1), ("loses", -1))
            if len(found := np.array(ks)[signs == sign])
        ]
        subject = coloured(_POOL_NAMES[pool].capitalize(), _POOL_STYLES[pool].colour)
        sentences.append(f"{subject} {', and '.join(parts) or 'is level at every K'}.")
    return " ".join(sentences)


def _readout(pool: Pool, outcome: Outcome) -> Readout:
    return Readout(
        f"ERM on {_POOL_NAMES[pool]}",
        f"{100 * outcome.mean:.2f} points",
        f"{count(outcome.size, 'model')}; the best of them loses {number(100 * outcome.floor)}",
        _POOL_STYLES[pool].colour,
    )


def _name(pool: Pool) -> str:
    return coloured(_POOL_NAMES[pool], _POOL_STYLES[pool].colour)


def _traces(xs: Sequence[int], curves: Curves, at: int, top: float) -> list[Trace]:
    """Each pool's curve, with an outcome for each of `xs`. Points above `top` are drawn at it."""
    traces = [plot.line([at, at], [0, top], theme.MUTED, width=1, dash="dot")]
    for pool, outcomes in curves.items():
        style, ys = _POOL_STYLES[pool], np.array([100 * o.mean for o in outcomes]).clip(max=top)
        hover = [f"{100 * o.mean:.2f} points, {count(o.size, 'model')}" for o in outcomes]
        marks = plot.points(xs, ys, style.colour, size=8, symbol=style.symbol, hover=hover)
        traces.append(plot.line(xs, ys, style.colour) | marks | {"mode": "lines+markers"})
    return traces


def _labels(xs: Sequence[int], curves: Curves, places: Sequence[int], top: float) -> list[Label]:
    """The curves' names, and the values of points that are drawn at the top but lie above it."""
    names, beyond = [], []
    for pool, at in zip(POOLS, places, strict=True):
        ys, colour = [100 * found.mean for found in curves[pool]], _POOL_STYLES[pool].colour
        names.append(Label(xs[at], min(ys[at], top), _POOL_NAMES[pool], colour, "above"))
        beyond += [
            Label(x, top, f"↑ {number(y, 2)}", colour, "below")
            for x, y in zip(xs, ys, strict=True)
            if y > top
        ]
    return beyond + names
