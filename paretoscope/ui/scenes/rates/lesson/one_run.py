"""The pictures of a single run: ERM misled by luck, and exponential weights."""

from dataclasses import replace

from paretoscope.core.pareto.learning import erm_run, posterior, smooth_task
from paretoscope.core.phrases import count
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.rates.weights import curve_figure, headline
from paretoscope.ui.settings import Values

from .example import SHAPE, T

_W = 0.75


def luck(values: Values, quick: bool) -> Frame:
    n = values["n"]
    run = erm_run(smooth_task(SHAPE, w=_W), n)
    x, y, chosen, best = run.risks, run.empirical, run.chosen, run.best
    figure = Figure(
        f"{len(x)} models, tried on the same samples",
        [
            plot.line([0, 1], [0, 1], theme.BEATEN, width=1, dash="dot"),
            plot.points(x, y, theme.tint(theme.MUTED, 0.45), size=6),
            plot.points(x[[best]], y[[best]], theme.TARGET, size=17, symbol=theme.TARGET_SYMBOL),
            plot.points(x[[chosen]], y[[chosen]], theme.INK, size=20, symbol="circle-open"),
        ],
        plot.plane(
            plot.axis("true risk on the target", (0, 1)),
            plot.axis("risk on the samples", (-0.07, 1.05)),
        ),
        labels=[
            Label(x[chosen] + 0.012, y[chosen], "ERM's choice"),
            Label(x[best] - 0.008, y[best], "best", theme.TARGET, "left"),
        ],
        caption="On the dotted line, the samples tell the truth. Below it, a model has been lucky.",
    )
    best_model = coloured("best model", theme.TARGET)
    verdict = (
        f"ERM chooses a model with a true risk of {x[chosen]:.3f}. The {best_model} has "
        f"{x[best]:.3f}, so the excess risk is <b>{round(x[chosen], 3) - round(x[best], 3):.3f}</b>"
        if run.excess
        else f"ERM finds the {best_model}, so the excess risk is 0"
    )
    return Frame({"models": figure}, headline=f"With {count(n, 'sample')}, {verdict}.")


def weights(values: Values, quick: bool) -> Frame:
    found = posterior(SHAPE, values["n"], w=_W, t=T)
    figure = replace(curve_figure(found), title="One run: a longer stroke is a larger weight")
    return Frame({"front": figure}, headline=headline(found, values["n"]))
