"""The modulus and the pair of models that attains it, for a smooth front and a table alike."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.monotonicity import Neighbourhood, Study
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Readout, Trace
from paretoscope.ui.markup import invitation

CLICK_HINT = invitation("Click a model on the front to mark it.")

OMEGA = "ω̄"

REGION_COLOUR = theme.FRONT
_MAX_DRAWN_STEPS = 400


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
    """Both moduli from 0 to `t_end`, on a vertical axis that covers `span`.

    Tolerances below `resolution` are shaded, and `diagonal` adds the line ω̄ = t.
    """
    upper, lower = study.upper, study.lower
    now, irreducible = upper(t), upper(0.0)
    shown = _steps_to_draw(upper.gaps, t_end)
    x = np.r_[upper.gaps[shown].clip(min=0), t_end]
    y = np.r_[upper.losses[shown].clip(min=irreducible), upper(t_end)]
    shown = _steps_to_draw(lower.leads, np.inf)
    leads, worths = lower.leads[shown], lower.worths[shown]
    if len(leads):
        # The first step reaches back to t = 0.
        leads, worths = np.r_[0.0, leads], np.r_[worths[0], worths]
    # A trace that has nothing to show stays in the figure, empty, so that a drag only moves data.
    ends = np.array([0, t_end] if diagonal else [])
    chosen = [around.pair.loss] if around.pair.model != study.attaining(t).model else []
    labels = [
        Label(t, now, f"{OMEGA}(t)", theme.TARGET, "above"),
        Label(0.8 * t_end, irreducible, f"irreducible error {OMEGA}(0)", theme.ALERT, "below"),
        *(Label(t, loss, "marked model", theme.FRONT) for loss in chosen),
    ]
    if diagonal:
        at = 0.85 * min(t_end, span[1])
        labels.append(Label(at, at, f"{OMEGA} = t", theme.MUTED, "below"))
    if len(leads):
        at = 0.6 * min(float(leads[-1]), t_end)
        labels.append(Label(at, max(lower(at), span[0]), "lower modulus", theme.INK, "below"))
    coarse = min(resolution, t_end)
    if coarse > t_end / 20:
        labels.append(Label(0, 0.94 * span[1], "too few models to tell", theme.MUTED))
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
        caption=f"{OMEGA}(t) is the most that trailing by up to t can cost. The lower modulus is the "
        "least that leading by t on every benchmark gains.",
    )


def k_axis(sizes: Sequence[int]) -> dict[str, Any]:
    span = (0.6, sizes[-1] + 0.4)
    return plot.axis("benchmarks K", span, log=False, tickmode="array", tickvals=list(sizes))


def _steps_to_draw(places: Floats, end: float) -> Indices:
    """The steps up to `end`, or an even selection if there are more than a screen can show."""
    return plot.at_most(np.flatnonzero(places <= end), _MAX_DRAWN_STEPS)


def front_points(
    places: Floats, rows: Indices, *, size: float, hover: str | list[str] = "look from here"
) -> Trace:
    """Front models that a click chooses."""
    x, y = places[:, rows]
    return plot.points(x, y, theme.FRONT, size=size, hover=hover, customdata=rows)


def with_pair(
    figure: Figure,
    places: Floats,
    study: Study,
    around: Neighbourhood,
    names: Sequence[str] = ("marked model", "strongest rival"),
) -> Figure:
    """Add to `figure` the marked model, the rival that it loses most to, and the target's best.

    `places` has a row of x and a row of y, with a column for each model of the study.
    """
    pair = around.pair
    x, y = places[:, [pair.model, pair.rival, study.minimiser]]
    marks = [
        plot.line(x[:2], y[:2], theme.INK, width=1.5),
        plot.points(x[:1], y[:1], theme.FRONT, size=14),
        plot.stars(x[2:], y[2:], size=16),
        plot.rings(x[1:2], y[1:2], size=19),
    ]
    labels, best = [Label(x[0], y[0], names[0], theme.FRONT, "left")], " the target's best"
    if pair.rival == study.minimiser != pair.model:
        best = f" {names[1]},{best}"
    elif pair.rival != pair.model:
        labels.append(Label(x[1], y[1], f" {names[1]}"))
    labels.append(Label(x[2], y[2], best, theme.TARGET))
    return replace(figure, data=[*figure.data, *marks], labels=[*labels, *figure.labels])


def plane_region(corner: Floats, far: Floats | float) -> Trace:
    """All that lies above and to the right of a corner."""
    right, top = np.broadcast_to(far, 2)
    return plot.rectangles(corner[0], corner[1], right, top, REGION_COLOUR, opacity=0.1, edge=1)


def study_readouts(study: Study, t: float, amount: Callable[[float], str]) -> list[Readout]:
    """`amount` writes a difference in target risk. Thinned results are marked as lower bounds."""
    violations = study.violations
    modulus_sign = "≥ " if study.upper.thinned else ""
    count_sign = "≥ " if violations.thinned else ""
    return [
        Readout(
            f"Modulus {OMEGA}(t)",
            modulus_sign + amount(study.upper(t)),
            f"the largest loss at t = {t:g}",
            theme.TARGET,
        ),
        Readout(
            f"Irreducible error {OMEGA}(0)",
            modulus_sign + amount(study.upper(0.0)),
            "the largest loss at t = 0",
            theme.ALERT,
        ),
        Readout("Floor", amount(study.floor), "lost by keeping only the front"),
        Readout(
            "Violations",
            f"{count_sign}{violations.count:,}",
            f"of {violations.comparable:,} comparable pairs",
        ),
    ]
