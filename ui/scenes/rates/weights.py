"""Exponential weights drawn on the front: the prior μ turning into the posterior."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.learning import PLACES, Cloud, Posterior, posterior
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common import triangle
from paretoscope.ui.scenes.common.fronts import handles, risk_plane, shape_of
from paretoscope.ui.settings import Values

_STEM = 0.22
_DOTS = 200
_KEY = (
    f"Grey is the prior μ, {coloured('purple', theme.MU)} the weights, and the "
    f"{coloured('star', theme.TARGET)} the best model."
)


def draw(values: Values, quick: bool) -> Frame:
    shape, n = shape_of(values), int(values["n"])
    if shape.n_risks == 1:
        return Frame(warning="With one benchmark all the weight is on one model. Raise K.")
    found, is_quadratic = _found(values), shape.family == "quadratic"
    measured = "of the averaged predictor" if is_quadratic else "averaged over the weights"
    way = "down" if found.excess <= found.prior_excess else "up"
    return Frame(
        {
            "front": _curve(found, values) if shape.n_risks == 2 else _cloud(found, shape.n_risks),
            "marginal": _marginal(found, shape.n_risks),
        },
        headline=f"{count(n, 'sample')} turn the prior μ into {coloured('these weights', theme.MU)}"
        f", and the excess risk goes {way} from {number(found.prior_excess, 2)} to "
        f"{coloured(number(found.excess, 2), theme.MU)}.",
        readouts=[
            Readout("Excess risk of the prior", number(found.prior_excess, 2), "with no samples"),
            Readout("Excess risk now", number(found.excess, 2), measured, theme.MU),
            Readout(
                "Temperature λ",
                number(found.temperature),
                "K·n, whatever t is" if is_quadratic else "√(8n·log(N/δ)), N the cover's size",
            ),
        ],
        notes=[
            "One simulated run, which grows with n. The learner is the talk's; the temperature is ours."
            + ("" if is_quadratic else " Each model errs independently, so the weights are ragged.")
        ],
    )


def prepare(values: Values) -> Iterator[float]:
    _found(values)
    yield 1.0


def _found(values: Values) -> Posterior:
    return _cached(shape_of(values), int(values["n"]), values["w"], values["t"])


@lru_cache(maxsize=8)
def _cached(shape: Shape, n: int, w: float, t: float) -> Posterior:
    return posterior(shape, n, w=w, t=t)


def _star(x: ArrayLike, y: ArrayLike) -> Trace:
    xs, ys = np.atleast_1d(x), np.atleast_1d(y)
    return plot.points(xs, ys, theme.TARGET, size=16, symbol=theme.TARGET_SYMBOL)


def _curve(found: Posterior, values: Values) -> Figure:
    risks = found.prior.risks

    def tips(cloud: Cloud) -> Floats:
        return np.asarray(risks + _STEM * (cloud.weights / cloud.weights.max())[:, None])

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
        caption=f"{_KEY} Peaks are made equal.",
        handles=handles(values),
    )


def _cloud(found: Posterior, n_risks: int) -> Figure:
    def dots(cloud: Cloud, count: int) -> tuple[Floats, Floats]:
        rows = cloud.quantiles(count)
        flat = triangle.to_plane(cloud.coordinates[rows]) if n_risks == 3 else cloud.risks[rows].T
        return flat[0], flat[1]

    traces = [
        plot.points(*dots(found.prior, _DOTS), theme.tint(theme.BEATEN, 0.5), size=6),
        plot.points(*dots(found.posterior, _DOTS), theme.tint(theme.MU, 0.25), size=9),
        _star(*dots(found.optimum, 1)),
    ]
    if n_risks > 3:
        return Figure(f"Draws, on two of the {n_risks} risks", traces, risk_plane(), caption=_KEY)
    return Figure(
        "Draws on the front, seen face on",
        [triangle.outline(), *traces],
        triangle.layout(),
        labels=triangle.corner_labels(),
        caption=_KEY,
    )


def _marginal(found: Posterior, n_risks: int) -> Figure:
    width = 0.015 if n_risks == 2 else 0.03
    before, after = (cloud.marginal(0, width=width) for cloud in (found.prior, found.posterior))
    top = 0.45 / width
    outline, named = np.r_[0, PLACES, 1], int(before.cumsum().searchsorted(0.9 * before.sum()))
    return Figure(
        "Where the weight lies",
        [
            plot.area(outline, np.r_[0, before, 0], theme.BEATEN, opacity=0.35, edge=1.5),
            plot.area(outline, np.r_[0, after, 0], theme.MU, opacity=0.3, edge=2.5),
            _star(found.optimum.coordinates[0, 0], 0.0) | {"cliponaxis": False},
        ],
        plot.plane(
            plot.axis("place on the front, from worst to best on R<sub>1</sub>", (0, 1)),
            plot.axis("density", (0, top)),
        ),
        labels=[
            Label(PLACES[after.argmax()], min(after.max(), top), "weights", theme.MU),
            Label(PLACES[named], before[named], "prior μ", theme.MUTED, "above"),
        ],
        caption=f"The marginal of the first coordinate, smoothed over {width:g}.",
    )
