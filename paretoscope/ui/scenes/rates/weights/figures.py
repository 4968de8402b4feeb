"""The prior and the weights, drawn on the front and along one coordinate."""

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.fronts import quantile_rows
from paretoscope.core.pareto.learning import MARGINAL_PLACES, Posterior, WeightedPoints
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common import triangle
from paretoscope.ui.scenes.common.fronts import risk_plane

_STEM_LENGTH = 0.22
_N_DOTS = 200
_COLOUR_KEY = (
    f"Grey shows the starting weights μ, {coloured('purple', theme.MU)} the weights now, and the "
    f"{coloured('star', theme.TARGET)} the best model."
)


def _star(x: ArrayLike, y: ArrayLike) -> Trace:
    xs, ys = np.atleast_1d(x), np.atleast_1d(y)
    return plot.points(xs, ys, theme.TARGET, size=16, symbol=theme.TARGET_SYMBOL)


def curve_figure(found: Posterior, handles: str = "") -> Figure:
    risks = found.prior.risks

    def tips(cloud: WeightedPoints) -> Floats:
        return np.asarray(risks + _STEM_LENGTH * (cloud.weights / cloud.weights.max())[:, None])

    band, tops = np.r_[risks, tips(found.prior)[::-1]], tips(found.posterior)
    seen = found.posterior.weights > 0.005 * found.posterior.weights.max()
    stems = [plot.strokes(np.c_[risks[seen, k], tops[seen, k]]) for k in (0, 1)]
    x, y = tops[found.posterior.weights.argmax()].clip(max=1.1)
    return Figure(
        "The weights along the front",
        [
            plot.area(band[:, 0], band[:, 1], theme.BEATEN, opacity=0.3, edge=1),
            plot.line(stems[0], stems[1], theme.MU, width=2),
            plot.line(risks[:, 0], risks[:, 1], theme.FRONT, width=2),
            _star(*found.optimum.risks[0]),
        ],
        risk_plane(top=1.15),
        labels=[Label(x, y, "weights", theme.MU)],
        caption=f"{_COLOUR_KEY} Both peaks are drawn equally high.",
        handles=handles,
    )


def draws_figure(found: Posterior, n_risks: int) -> Figure:
    def dots(cloud: WeightedPoints, count: int) -> tuple[Floats, Floats]:
        rows = quantile_rows(cloud.weights, count)
        flat = triangle.to_plane(cloud.coordinates[rows]) if n_risks == 3 else cloud.risks[rows].T
        return flat[0], flat[1]

    traces = [
        plot.points(*dots(found.prior, _N_DOTS), theme.tint(theme.BEATEN, 0.5), size=6),
        plot.points(*dots(found.posterior, _N_DOTS), theme.tint(theme.MU, 0.25), size=9),
        _star(*dots(found.optimum, 1)),
    ]
    if n_risks > 3:
        return Figure(
            f"Models drawn by weight, on 2 of {n_risks} benchmarks",
            traces,
            risk_plane(),
            caption=_COLOUR_KEY,
        )
    return Figure(
        "Models drawn by weight, on the front",
        [triangle.outline(), *traces],
        triangle.layout(),
        labels=triangle.corner_labels(),
        caption=_COLOUR_KEY,
    )


def marginal_figure(found: Posterior, n_risks: int) -> Figure:
    width = 0.015 if n_risks == 2 else 0.03
    before, after = (cloud.marginal(0, width=width) for cloud in (found.prior, found.posterior))
    top = 0.45 / width
    outline, label_at = (
        np.r_[0, MARGINAL_PLACES, 1],
        int(before.cumsum().searchsorted(0.9 * before.sum())),
    )
    return Figure(
        "Where the weight lies",
        [
            plot.area(outline, np.r_[0, before, 0], theme.BEATEN, opacity=0.35, edge=1.5),
            plot.area(outline, np.r_[0, after, 0], theme.MU, opacity=0.3, edge=2.5),
            _star(found.optimum.coordinates[0, 0], 0.0) | {"cliponaxis": False},
        ],
        plot.plane(
            plot.axis("place along the front", (0, 1)),
            plot.axis("density", (0, top)),
        ),
        labels=[
            Label(MARGINAL_PLACES[after.argmax()], min(after.max(), top), "weights", theme.MU),
            Label(
                MARGINAL_PLACES[label_at],
                before[label_at],
                "starting weights μ",
                theme.MUTED,
                "above",
            ),
        ],
        caption="Models that are good on benchmark 1 lie to the right. The curves are smoothed.",
    )
