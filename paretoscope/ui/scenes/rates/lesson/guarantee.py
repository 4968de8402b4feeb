"""The picture of the bound: its two parts, and their sum with its best t."""

import math

from paretoscope.core.pareto.learning import mixture_bound, smooth_task
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label
from paretoscope.ui.markup import coloured
from paretoscope.ui.settings import Values

from .example import SHAPE

N = 100
_MODELS = smooth_task(SHAPE).models
_SIZES = (*range(1, 11), 12, 14, 17, 20, 25, 30, 40, 50, 60, 80)


def _tolerances() -> tuple[float, ...]:
    """The least t for each of `_SIZES`, then a few beyond. Other values of t would add sawteeth."""
    radii = (_MODELS.solver.best(size).radius for size in _SIZES)
    return tuple(sorted({math.ceil(1e4 * radius) / 1e4 for radius in radii} | {0.14, 0.17, 0.2}))


TS = _tolerances()


def guarantee(values: Values, quick: bool) -> Frame:
    t, at = values["t"], TS.index(values["t"])
    bound = mixture_bound(TS, [len(_MODELS.cover(each).indices) for each in TS], N)
    cover, luck, total, best = bound.approximation, bound.estimation, bound.total, bound.best
    t_axis = plot.axis("tolerance t", (0.8 * TS[0], 1.2 * TS[-1]), log=True, dtick=1)
    parts = Figure(
        "The two costs",
        [
            plot.line(TS, cover, theme.TARGET, width=3),
            plot.line(TS, luck, theme.MUTED, width=3),
            plot.points([t], cover[[at]], theme.TARGET, size=12),
            plot.points([t], luck[[at]], theme.MUTED, size=12),
        ],
        plot.plane(t_axis, plot.axis("excess risk", (-0.01, 1.15 * luck.max()))),
        labels=[
            Label(TS[-4], cover[-4], "cost of the cover", theme.TARGET, "left"),
            Label(
                TS[len(TS) // 2], luck[len(TS) // 2] - 0.02, "cost of luck", theme.MUTED, "below"
            ),
        ],
    )
    both = Figure(
        f"Their sum, with {N} samples",
        [
            plot.line(TS, total, theme.COVER, width=3),
            plot.points([TS[best]], total[[best]], theme.COVER, size=20, symbol="circle-open"),
            plot.points([t], total[[at]], theme.COVER, size=12),
        ],
        plot.plane(t_axis, plot.axis("guaranteed excess risk", plot.padded(total, 0.15))),
        labels=[Label(TS[best], total[best] - 0.004, "best t", theme.COVER, "below")],
        caption="This axis does not start at zero.",
    )
    verdict = "This t is the best." if at == best else f"The best t is {number(TS[best], 2)}."
    return Frame(
        {"parts": parts, "sum": both},
        headline=f"A cover of {count(int(bound.sizes[at]), 'model')} guarantees an excess risk of "
        f"at most {coloured(f'{total[at]:.3f}', theme.COVER)}. {verdict}",
    )
