"""The view of exponential weights on the front: the prior μ turning into the posterior."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.learning.single_run import (
    MARGINAL_PLACES,
    Posterior,
    WeightedPoints,
    posterior,
)
from paretoscope.core.pareto.mu import quantile_rows
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common import triangle
from paretoscope.ui.scenes.common.fronts import handles, risk_plane, shape_of
from paretoscope.ui.settings import Values

_STEM_LENGTH = 0.22
_N_DOTS = 200
_COLOUR_KEY = (
    f"Grey shows the starting weights μ, {coloured('purple', theme.MU)} the weights now, and the "
    f"{coloured('star', theme.TARGET)} the best model."
)


def draw_weights(values: Values, quick: bool) -> Frame:
    shape = shape_of(values)
    if shape.n_risks == 1:
        return Frame(warning="With one benchmark all the weight is on one model. Raise K.")
    found = _posterior(shape, int(values["n"]), w=values["w"], t=values["t"])
    front = (
        curve_figure(found, handles(values))
        if shape.n_risks == 2
        else _draws_figure(found, shape.n_risks)
    )
    note = "This is one simulated run. Raising n adds samples to it."
    if shape.family == "quadratic":
        measured, formula = "of the averaged model", "K·n on this front"
    else:
        measured, formula = "averaged over the weights", "√(8n·log(N/δ)), for a cover of N models"
        note += " Each model makes its own random errors, so the weights are ragged."
    return Frame(
        {"front": front, "marginal": _marginal_figure(found, shape.n_risks)},
        headline=weights_headline(found, int(values["n"])),
        readouts=[
            Readout("Excess risk at the start", number(found.prior_excess, 2), "with no samples"),
            Readout("Excess risk now", number(found.excess, 2), measured, theme.MU),
            Readout("Temperature λ", number(found.temperature), formula),
        ],
        notes=[note],
    )


def prepare_weights(values: Values) -> Iterator[float]:
    _posterior(shape_of(values), int(values["n"]), w=values["w"], t=values["t"])
    yield 1.0


_posterior = lru_cache(maxsize=8)(posterior)


def weights_headline(found: Posterior, n: int) -> str:
    return (
        f"After {count(n, 'sample')}, {coloured('the weights', theme.MU)} have an excess risk of "
        f"{number(found.excess, 2)}. They started at {number(found.prior_excess, 2)}."
    )


def curve_figure(found: Posterior, handles: str = "") -> Figure:
    risks = found.prior.risks

    def tips(cloud: WeightedPoints) -> Floats:
        return np.asarray(risks + _STEM_LENGTH * (cloud.weights / cloud.weights.max())[:, None])

    band, tops = np.r_[risks, tips(found.prior)[::-1]], tips(found.posterior)
    seen = found.posterior.weights > 0.005 * found.posterior.weights.max()
    stems = np.stack([risks[seen], tops[seen]], axis=-1)
    x, y = tops[found.posterior.weights.argmax()].clip(max=1.1)
    return Figure(
        "The weights along the front",
        [
            plot.area(band[:, 0], band[:, 1], theme.BEATEN, opacity=0.3, edge=1),
            plot.segments(stems[:, 0], stems[:, 1], theme.MU, width=2),
            plot.line(risks[:, 0], risks[:, 1], theme.FRONT, width=2),
            plot.stars(found.optimum.risks[:1, 0], found.optimum.risks[:1, 1], size=16),
        ],
        risk_plane(top=1.15),
        labels=[Label(x, y, "weights", theme.MU)],
        caption=f"{_COLOUR_KEY} Both peaks are drawn equally high.",
        handles=handles,
    )


def _draws_figure(found: Posterior, n_risks: int) -> Figure:
    def dots(cloud: WeightedPoints, count: int) -> tuple[Floats, Floats]:
        rows = quantile_rows(cloud.weights, count)
        flat = triangle.to_plane(cloud.coordinates[rows]) if n_risks == 3 else cloud.risks[rows].T
        return flat[0], flat[1]

    traces = [
        plot.points(*dots(found.prior, _N_DOTS), theme.tint(theme.BEATEN, 0.5), size=6),
        plot.points(*dots(found.posterior, _N_DOTS), theme.tint(theme.MU, 0.25), size=9),
        plot.stars(*dots(found.optimum, 1), size=16),
    ]
    if n_risks > 3:
        title = f"Models drawn by weight, on 2 of {n_risks} benchmarks"
        return Figure(title, traces, risk_plane(), caption=_COLOUR_KEY)
    title = "Models drawn by weight, on the front"
    return triangle.figure(title, [triangle.outline(), *traces], caption=_COLOUR_KEY)


def _marginal_figure(found: Posterior, n_risks: int) -> Figure:
    width = 0.015 if n_risks == 2 else 0.03
    before, after = (cloud.marginal(0, width=width) for cloud in (found.prior, found.posterior))
    top, outline = 0.45 / width, np.r_[0, MARGINAL_PLACES, 1]
    at = int(before.cumsum().searchsorted(0.9 * before.sum()))
    return Figure(
        "Where the weight lies",
        [
            plot.area(outline, np.r_[0, before, 0], theme.BEATEN, opacity=0.35, edge=1.5),
            plot.area(outline, np.r_[0, after, 0], theme.MU, opacity=0.3, edge=2.5),
            plot.stars(found.optimum.coordinates[:1, 0], [0.0], size=16, cliponaxis=False),
        ],
        plot.plane(plot.axis("place along the front", (0, 1)), plot.axis("density", (0, top))),
        labels=[
            Label(MARGINAL_PLACES[after.argmax()], min(after.max(), top), "weights", theme.MU),
            Label(MARGINAL_PLACES[at], before[at], "starting weights μ", theme.MUTED, "above"),
        ],
        caption="Models that are good on benchmark 1 lie to the right. The curves are smoothed.",
    )
