"""The pictures of a single choice: the new task, a few samples from it, and a lucky winner."""

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.examples import choose_once, example_items
from paretoscope.core.phrases import count
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.digits import task_digit, task_sentence
from paretoscope.ui.settings import Values

TASK = "photo"
MAX_SAMPLES = 30
LUCK_N = 8
WITH_DIGIT = (1, 3.4)
"""The widths of the digit's column and the figure's."""
_MAX_ERROR = 83
_LETTERS = "ABCDEF"
# The places of the six models among all, from the best on the task.
_RANKS = [110, 30, 170, 0, 200, 70]


def new_task(values: Values, quick: bool) -> Frame:
    task = values["task"]
    clean, new = (100 * example_items().errors[name].mean(axis=1) for name in ("clean", task))
    old, best = int(clean.argmin()), int(new.argmin())
    figure = Figure(
        f"Each dot is one of {len(clean)} models",
        _models(clean, new, old, best),
        plot.plane(
            plot.axis("errors on clean digits, in %", (0, 1.05 * clean.max())),
            plot.axis("errors on the new task, in %", (0, _MAX_ERROR)),
        ),
        labels=[
            Label(clean[old], new[old], "<b>best on clean digits</b>"),
            Label(clean[best], new[best], "<b>best on the new task</b>", theme.TARGET),
        ],
    )
    return Frame(
        {"digit": task_digit(task), "models": figure},
        headline=f"{task_sentence(task)} The best model on clean digits now gets "
        f"<b>{new[old]:.1f}%</b> wrong, and another only {coloured(f'{new[best]:.1f}%', theme.TARGET)}.",
        columns=WITH_DIGIT,
    )


def samples(values: Values, quick: bool) -> Frame:
    n, ranked = values["n"], np.argsort(example_items().errors[TASK].sum(axis=1), kind="stable")
    choice = choose_once(TASK, n, rows=ranked[_RANKS])
    totals, at = choice.mistakes.sum(axis=1), choice.chosen
    (right_y, right_x), (wrong_y, wrong_x) = (
        np.nonzero(~choice.mistakes),
        np.nonzero(choice.mistakes),
    )
    traces = [
        plot.rectangles(
            0.3,
            at - 0.35,
            MAX_SAMPLES + 3,
            at + 0.35,
            theme.INK,
            name="your choice",
            opacity=0.06,
            edge=1,
        ),
        plot.points(right_x + 1, right_y, theme.BEATEN, name="read correctly", size=7),
        plot.points(wrong_x + 1, wrong_y, theme.ALERT, name="a mistake", size=9, symbol="x"),
    ]
    figure = Figure(
        "Six of the models, tried on your samples",
        traces,
        plot.plane(
            plot.axis("sample", (0, MAX_SAMPLES + 3.3), tickvals=[1, 10, 20, 30]),
            plot.axis(
                "model",
                (len(_LETTERS) - 0.5, -0.5),
                tickvals=list(range(len(_LETTERS))),
                ticktext=list(_LETTERS),
            ),
        ),
        labels=[
            Label(n + 0.2, row, f"<b>{total}</b>", theme.ALERT) for row, total in enumerate(totals)
        ],
    )
    n_tied = int((totals == totals[at]).sum())
    mistakes = coloured(count(int(totals[at]), "mistake"), theme.ALERT)
    verdict = f"you choose <b>model {_LETTERS[at]}</b>, which makes {mistakes}"
    if n_tied > 1:
        verdict = (
            f"{n_tied} models tie at {mistakes}. You draw lots, and get <b>model {_LETTERS[at]}</b>"
        )
    return Frame({"samples": figure}, headline=f"With {count(n, 'sample')}, {verdict}.")


def luck(values: Values, quick: bool) -> Frame:
    choice = choose_once(TASK, LUCK_N, seed=values["draw"])
    totals, true = choice.mistakes.sum(axis=1), 100 * choice.risks
    chosen, best = choice.chosen, choice.best
    # Spreading each column sideways keeps its dots apart.
    x = totals + np.random.default_rng(0).uniform(-0.2, 0.2, len(totals))
    figure = Figure(
        f"Each dot is one of {len(true)} models",
        _models(x, true, chosen, best),
        plot.plane(
            plot.axis(f"mistakes on your {LUCK_N} samples", (-0.5, LUCK_N + 0.5), dtick=1),
            plot.axis("true error rate, in %", (0, _MAX_ERROR)),
        ),
        labels=[
            Label(x[chosen], true[chosen], "<b>your choice</b>"),
            Label(x[best], true[best], "<b>the best model</b>", theme.TARGET),
        ],
    )
    rest = f"while the best model's is {coloured(f'{true[best]:.1f}%', theme.TARGET)}"
    if true[chosen] == true[best]:
        rest = "and this time no model is better"
    return Frame(
        {"models": figure},
        headline=f"Your choice makes {count(int(totals[chosen]), 'mistake')} on these samples. Its "
        f"true error rate is <b>{true[chosen]:.1f}%</b>, {rest}.",
    )


def _models(x: Floats, y: Floats, ringed: int, best: int) -> list[Trace]:
    return [
        plot.points(x, y, theme.BEATEN, size=6),
        plot.points(x[[best]], y[[best]], theme.TARGET, size=18, symbol=theme.TARGET_SYMBOL),
        plot.points(x[[ringed]], y[[ringed]], theme.INK, size=17, symbol="circle-open"),
    ]
