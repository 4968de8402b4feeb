"""The pictures of a choice repeated many times: its excess risk, and what a shorter list changes."""

import numpy as np

from paretoscope.core.examples import REPETITIONS, Outcome, run_erm
from paretoscope.core.phrases import count
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.digits import task_digit
from paretoscope.ui.scenes.question import figures, words
from paretoscope.ui.scenes.question.scene import FEW_T, curves
from paretoscope.ui.scenes.question.settings import N_STOPS
from paretoscope.ui.settings import Values
from paretoscope.ui.study.exercise import Finding

from .one_choice import TASK, WITH_DIGIT

_MAX_EXCESS = 68
_MAX_MEAN = 19


def excess(values: Values, quick: bool) -> Frame:
    n = values["n"]
    outcome = run_erm("all", TASK, n)
    mean, ends = 100 * outcome.mean, [0, REPETITIONS + 1]
    figure = Figure(
        f"The same choice, made {REPETITIONS} times with fresh samples",
        [
            plot.points(np.arange(1, REPETITIONS + 1), 100 * outcome.excess, theme.BEATEN, size=6),
            plot.line(ends, [0, 0], theme.TARGET, width=1.5),
            plot.line(ends, [mean, mean], theme.INK, width=3),
        ],
        plot.plane(
            plot.axis("repetition", ends), plot.axis("excess risk, in points", (-5, _MAX_EXCESS))
        ),
        labels=[
            Label(REPETITIONS / 2, mean, "<b>the average</b>", side="above"),
            Label(REPETITIONS / 2, 0, "the best model", theme.TARGET, "below"),
        ],
    )
    return Frame(
        {"excess": figure},
        headline=f"With {count(n, 'sample')}, your choice has an excess risk of <b>{mean:.1f}</b> "
        "points on average.",
    )


def short_list(values: Values, quick: bool) -> Frame:
    everything, few = _both(values["n"])
    bars = [
        (0, 100 * everything.mean, theme.MUTED),
        (1, 100 * few.mean, theme.COVER),
    ]
    names = [f"all {everything.size} models", f"a list of {few.size}"]
    figure = Figure(
        "How far your choice is behind the best model",
        [
            plot.rectangles(at - 0.3, 0, at + 0.3, height, colour, opacity=0.85)
            for at, height, colour in bars
        ],
        plot.plane(
            plot.axis("you choose among", (-0.7, 1.7), tickvals=[0, 1], ticktext=names),
            plot.axis("average excess risk, in points", (0, _MAX_MEAN)),
        ),
        labels=[Label(at, y, f"<b>{y:.1f}</b>", colour, "above") for at, y, colour in bars],
    )
    return Frame({"bars": figure}, headline=words.headline(everything, few, values["n"]))


def better_list(values: Values) -> Finding:
    everything, few = _both(values["n"])
    return Finding(
        {1: "few", 0: "same", -1: "all"}[int(few.gain_over(everything).sign)],
        f"The excess risk is {100 * few.mean:.1f} points with the list, and "
        f"{100 * everything.mean:.1f} without.",
    )


def too_short(values: Values, quick: bool) -> Frame:
    n, task = values["n"], values["task"]
    everything, few, one = curves(task)
    now = N_STOPS.index(n)
    parts = [
        f"{coloured(f'{100 * curve[now].mean:.1f}', colour)} {name}"
        for curve, colour, name in (
            (everything, theme.MUTED, f"points with all {everything[now].size} models"),
            (few, theme.COVER, f"with a list of {few[now].size}"),
            (one, theme.INK, "with a single model"),
        )
    ]
    return Frame(
        {"digit": task_digit(task), "cost": figures.costs(everything, few, one, n)},
        headline=f"At {count(n, 'sample')}, the excess risk is {parts[0]}, {parts[1]}, and {parts[2]}.",
        columns=WITH_DIGIT,
    )


def _both(n: int) -> tuple[Outcome, Outcome]:
    return run_erm("all", TASK, n), run_erm("cover", TASK, n, t=FEW_T)
