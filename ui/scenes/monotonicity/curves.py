"""The moduli against t and against K, for a front family or a table."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.pareto.monotonicity import Neighbourhood, Study
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label

OMEGA = "ω̄"
_MOST_STEPS = 400


def modulus_figure(
    study: Study,
    around: Neighbourhood,
    t: float,
    t_end: float,
    span: tuple[float, float],
    *,
    resolution: float = 0.0,
    diagonal: bool = True,
) -> Figure:
    upper, lower = study.upper, study.lower
    shown = _drawn(upper.gaps, t_end)
    now, irreducible = upper(t), upper(0.0)
    x, y = (
        np.r_[upper.gaps[shown].clip(min=0), t_end],
        np.r_[upper.losses[shown].clip(min=irreducible), upper(t_end)],
    )
    shown = _drawn(lower.leads, np.inf)
    leads, worths = lower.leads[shown], lower.worths[shown]
    leads, worths = np.r_[np.zeros(min(len(leads), 1)), leads], np.r_[worths[:1], worths]
    ends = np.array([0, t_end] if diagonal else [])
    chosen = [around.pair.loss] if around.pair.model != study.attaining(t).model else []
    labels = [
        Label(t, now, f"{OMEGA}(t)", theme.TARGET, "above"),
        Label(0.8 * t_end, irreducible, f"irreducible error {OMEGA}(0)", theme.ALERT, "below"),
        *(Label(t, loss, "your model", theme.FRONT) for loss in chosen),
    ]
    if diagonal:
        at = 0.85 * min(t_end, span[1])
        labels.append(Label(at, at, f"{OMEGA} = t", theme.MUTED, "below"))
    if len(leads):
        at = 0.6 * min(float(leads[-1]), t_end)
        labels.append(Label(at, max(lower(at), span[0]), "lower modulus", theme.INK, "below"))
    coarse = min(resolution, t_end)
    if coarse > t_end / 20:
        labels.append(Label(0, 0.94 * span[1], "finer than the sample", theme.MUTED))
    return Figure(
        "The modulus of monotonicity",
        [
            plot.rectangles(0, span[0], coarse, span[1], theme.BEATEN, opacity=0.18),
            plot.line(ends, ends, theme.MUTED, width=1.2, dash="dash"),
            plot.line([0, t_end], [irreducible] * 2, theme.ALERT, width=1.5, dash="dot"),
            plot.line(leads, worths, theme.INK, width=1.3, shape="vh"),
            plot.line(x, y, theme.TARGET, shape="hv"),
            plot.points([t] * len(chosen), chosen, theme.FRONT, size=11),
            plot.points([t], [now], theme.TARGET, size=13),
        ],
        plot.plane(
            plot.axis("tolerance t", (-0.02 * t_end, 1.02 * t_end)),
            plot.axis("difference in target risk", span),
        ),
        labels=labels,
        caption="The lower modulus is about other pairs, those with a lead of t: it may pass ω̄.",
    )


def k_axis(sizes: Sequence[int]) -> dict[str, Any]:
    span = (0.6, sizes[-1] + 0.4)
    return plot.axis("benchmarks K", span, log=False, tickmode="array", tickvals=list(sizes))


def against_k(
    sizes: Sequence[int], at_t: Sequence[float], at_zero: Sequence[float], size: int, *, top: float
) -> Figure:
    return Figure(
        "Against K",
        [
            plot.line(sizes, at_zero, theme.ALERT, width=1.5, dash="dot"),
            plot.line(sizes, at_t, theme.TARGET),
            plot.points([size], [at_t[sizes.index(size)]], theme.TARGET, size=13),
        ],
        plot.plane(k_axis(sizes), plot.axis("modulus of the sampled models", (-0.05, top))),
        labels=[
            Label(sizes[1], at_t[1], f"{OMEGA}(t)", theme.TARGET, "above"),
            Label(sizes[2], at_zero[2], f"{OMEGA}(0)", theme.ALERT, "below"),
        ],
    )


def _drawn(places: NDArray[np.float64], end: float) -> NDArray[np.intp]:
    """The steps up to `end`; of more than a screen can tell apart, an even selection."""
    return plot.at_most(np.flatnonzero(places <= end), _MOST_STEPS)
