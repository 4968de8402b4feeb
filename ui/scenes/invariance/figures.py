"""The candidates' risks against the shift, the ladder of their margins, and the map of regimes."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.invariance.candidates import (
    MarginStructure,
    Regime,
    regime_map,
    risk_curves,
    subset_name,
)
from paretoscope.core.invariance.models import SCM, Subset
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace

from .model import SHIFTS, SIZES, Study, subset_link

_CURVE_SHIFTS = SHIFTS[:10:2] + SHIFTS[10::5]
_FAMILIES = ((True, theme.INVARIANT, "circle"), (False, theme.SHIFTED, "square"))
_ZERO, _LEAST, _MOST = 2e-5, 7e-5, 100.0
"""Where the ladder's logarithmic axis puts a margin of 0, and the ends of the rest."""
_RUNG = 0.36
_SIZE_TICKS: dict[str, Any] = {
    "tickmode": "array",
    "tickvals": [30, 100, 300, 1000, 3000, 10_000],
    "tickformat": "d",
    "showgrid": False,
}
_REGIMES = {
    1: ("1 best found", theme.TWO_STAGE, 0.55),
    2: ("2 near-tie", theme.TWO_STAGE, 0.27),
    3: ("3 aggregation", theme.TWO_STAGE, 0.08),
    0: ("none accepted", theme.MUTED, 0.45),
}


def colour_of(is_invariant: bool) -> str:
    return theme.INVARIANT if is_invariant else theme.SHIFTED


def risks(study: Study, structure: MarginStructure, shift: float) -> Figure:
    curves, (low, high), picked = _curves(study)
    names = [subset_name(subset) for subset in study.subsets]
    data = [*curves, plot.line([shift, shift], [low, high], theme.MUTED, width=1)]
    for flag, colour, symbol in _FAMILIES:
        rows = [at for at, each in enumerate(study.invariant) if each == flag]
        data.append(
            plot.points(
                np.full(len(rows), shift),
                structure.risks[rows],
                colour,
                size=8,
                symbol=symbol,
                hover=[f"{names[at]}: risk {number(structure.risks[at], 4)}" for at in rows],
                customdata=[subset_link(study.subsets[at]) for at in rows],
            )
        )
    named = dict.fromkeys([*picked, *structure.ladder[: 4 if len(names) <= 6 else 2]])
    side = "left" if shift > 0.6 * SHIFTS[-1] else "right"
    under = structure.risks * (low / high) ** 0.035  # Clear of a flat line.
    labels = [
        Label(shift, under[at], names[at], colour_of(study.invariant[at]), side) for at in named
    ]
    ticks = [0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.25, 1.5, 2, 3, 4, 6, 8, 12, 20, 50]
    layout = plot.plane(
        plot.axis("shift s", (-0.15, SHIFTS[-1] + 0.15)),
        plot.axis("target risk", (low, high), log=True, tickmode="array", tickvals=ticks),
    )
    return Figure("Risk against the shift", data, layout, labels=labels, click="subset")


@lru_cache(maxsize=64)
def _curves(study: Study) -> tuple[list[Trace], tuple[float, float], list[int]]:
    """The lines, the range that holds the part worth seeing, and the picked subset's place."""
    curves = risk_curves(study.scm, (*study.subsets, study.picked), _CURVE_SHIFTS)
    *_, mine = curves.risks
    rows, flags = curves.risks[:-1], np.array(study.invariant)
    width = 2.5 if len(rows) <= 8 else 1.5

    def family(chosen: NDArray[np.bool_], colour: str, name: str) -> Trace:
        across = plot.strokes(np.tile(_CURVE_SHIFTS, (chosen.sum(), 1))).ravel()
        return plot.line(across, plot.strokes(rows[chosen]).ravel(), colour, name=name, width=width)

    lines = [
        plot.line(_CURVE_SHIFTS, mine, theme.tint(theme.INK, 0.14), width=9, name="picked"),
        family(~flags, theme.SHIFTED, "not invariant"),
        family(flags, theme.INVARIANT, "invariant"),
        plot.line(
            _CURVE_SHIFTS,
            curves.best_linear,
            theme.TARGET,
            width=1.5,
            dash="dot",
            name="best linear",
        ),
    ]
    low = curves.best_linear.min()
    worth = max(2 * curves.risks[:, 0].max(), 1.5 * rows.min(axis=0).max())
    high = max(min(curves.risks.max(), worth), 1.3 * low)
    picked = [at for at, subset in enumerate(study.subsets) if subset == study.picked]
    return lines, (0.93 * low, 1.07 * high), picked


def ladder(study: Study, structure: MarginStructure, regime: Regime) -> Figure:
    order, tau = structure.ladder, regime.threshold
    heights = np.clip(structure.margins, _LEAST, _MOST)
    heights[structure.best] = _ZERO
    names = [subset_name(subset) for subset in study.subsets]
    data = [
        plot.rectangles(0, _ZERO / 2, 1, tau, theme.TWO_STAGE, opacity=0.08),
        plot.line([0, 1], [tau, tau], theme.TWO_STAGE, width=2, dash="dash"),
    ]
    for flag, colour, symbol in _FAMILIES:
        rows = [at for at in order if study.invariant[at] == flag]
        across = plot.strokes(np.tile([0.0, _RUNG], (len(rows), 1))).ravel()
        levels = plot.strokes(np.column_stack([heights[rows]] * 2)).ravel()
        data += [
            plot.line(across, levels, colour, width=2),
            plot.points(
                np.full(len(rows), _RUNG),
                heights[rows],
                colour,
                size=9,
                symbol=[symbol if regime.accepted[at] else f"{symbol}-open" for at in rows],
                hover=[f"{names[at]}: margin {number(structure.margins[at])}" for at in rows],
                customdata=[subset_link(study.subsets[at]) for at in rows],
            ),
        ]
    ranks = ("best", "Δ<sub>(1)</sub>", "Δ<sub>(2)</sub>")
    labels = [
        Label(_RUNG, heights[at], f"{rank} {names[at]}", colour_of(study.invariant[at]))
        for rank, at in zip(ranks, order, strict=False)
    ]
    labels.append(Label(0.96, tau, "τ", theme.TWO_STAGE, "above"))
    ticks = {
        "tickmode": "array",
        "tickvals": [_ZERO, *(10.0**power for power in range(-4, 3))],
        "ticktext": ["0", *(f"{10.0**power:g}" for power in range(-4, 3))],
    }
    layout = plot.plane(
        plot.axis("", (0, 1), showgrid=False, **plot.NO_TICKS),
        plot.axis("margin Δ over the best", (_ZERO / 2, 1.5 * _MOST), log=True, **ticks),
        margin={"l": 68, "b": 6},
    )
    caption = "Shaded: too close to tell with n samples. A hollow mark fails the guard."
    return Figure(
        "The ladder of margins", data, layout, labels=labels, caption=caption, click="subset"
    )


def regimes(study: Study, shift: float, n: int) -> Figure:
    here = plot.points([shift], [n], theme.INK, size=14, hover=f"s = {shift:g}, n = {n:,}")
    layout = plot.plane(
        plot.axis("shift s", (-0.15, SHIFTS[-1] + 0.15), showgrid=False),
        plot.axis("samples n", (0.88 * SIZES[0], 1.14 * SIZES[-1]), log=True, **_SIZE_TICKS),
    )
    caption = (
        "Hatched: no guarantee. The best candidate's own excess is τ or more, so "
        "with this many samples a fit to the target catches up."
    )
    data = [*_regions(study.scm, study.subsets), here]
    return Figure("The regimes", data, layout, caption=caption)


@lru_cache(maxsize=32)
def _regions(scm: SCM, subsets: tuple[Subset, ...]) -> list[Trace]:
    """A cell for each pair of the sliders' stops, so the point always lies in its own regime."""
    found = regime_map(scm, subsets, SHIFTS, SIZES)
    regions = [
        _cells(found.numbers == key, colour, name, opacity)
        for key, (name, colour, opacity) in _REGIMES.items()
        if (found.numbers == key).any()
    ]
    dots = {"shape": "/", "size": 9, "solidity": 0.15, "fgcolor": theme.PAPER}
    pattern = {"fillpattern": {**dots, "bgcolor": theme.tint(theme.PAPER, 0)}}
    return [*regions, _cells(~found.proviso_holds, theme.ALERT, "", 0) | pattern]


def _cells(mask: NDArray[np.bool_], colour: str, name: str, opacity: float) -> Trace:
    """The marked cells, with each row's runs joined into rectangles."""
    across, up = _borders(np.array(SHIFTS)), np.exp(_borders(np.log(SIZES))).round(1)
    changes = np.diff(np.pad(mask.astype(int), ((0, 0), (1, 1))))
    (rows, starts), (_, ends) = np.nonzero(changes == 1), np.nonzero(changes == -1)
    corners = across[starts], up[rows], across[ends], up[rows + 1]
    trace = plot.rectangles(*corners, colour, name=name, opacity=opacity)
    return trace | {"x": trace["x"].ravel(), "y": trace["y"].ravel()}


def _borders(stops: NDArray[np.float64]) -> NDArray[np.float64]:
    wider = np.pad(stops, 1, mode="reflect", reflect_type="odd")
    return (wider[1:] + wider[:-1]) / 2
