"""The figures of the candidates: their risks, the ladder of margins, the regimes, and the board."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.invariance.candidates import all_subsets, subset_name
from paretoscope.core.invariance.margins import MarginStructure, Regime, regime_map, risk_curves
from paretoscope.core.invariance.models import SCM, Subset, is_invariant
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.markup import invitation

from .graph import diagram_layout
from .scenario import SHIFTS, SIZES, Scenario, own_subsets_text, subset_text


class Mark(NamedTuple):
    colour: str
    symbol: str

    def symbol_if(self, is_filled: bool) -> str:
        """The symbol, either filled or hollow."""
        return self.symbol if is_filled else f"{self.symbol}-open"


MARKS = {True: Mark(theme.INVARIANT, "circle"), False: Mark(theme.SHIFTED, "square")}
"""The mark of a subset, by whether it is invariant."""


def colour_of(is_invariant: bool) -> str:
    return MARKS[is_invariant].colour


# Each candidate's risk against the shift. A curve is named where it ends, so a steep one keeps its name.


_NAME_ROOM = 0.36
"""The room for names to the right of the curves, as a share of their length."""

_CURVE_SHIFTS = SHIFTS[:10:2] + SHIFTS[10::5]
"""The shifts at which the curves are computed, closer together below s = 1."""
_RISK_TICKS = [0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.25, 1.5, 2, 3, 4, 6, 8, 12, 20, 50]
_HEADROOM = 0.12
"""The room for names above the curves, as a share of their height."""


class _Background(NamedTuple):
    """The part of the figure that the slider does not move: the curves, their names and limits."""

    lines: list[Trace]
    labels: list[Label]
    low: float
    high: float


def risk_figure(scenario: Scenario, structure: MarginStructure, shift: float) -> Figure:
    """The scenario's curves, with a point for each candidate at the chosen shift."""
    lines, end_labels, low, high = _background(scenario)
    names = [subset_name(subset) for subset in scenario.subsets]
    heights = np.where(structure.risks <= high, structure.risks, np.nan)
    data = [*lines, plot.line([shift, shift], [low, high], theme.MUTED, width=1)]
    for invariant, mark in MARKS.items():
        group = [index for index, flag in enumerate(scenario.invariant) if flag == invariant]
        data.append(
            plot.points(
                np.full(len(group), shift),
                heights[group],
                mark.colour,
                size=8,
                symbol=mark.symbol,
                hover=[
                    f"{names[index]}: risk {number(structure.risks[index], 4)}" for index in group
                ],
                customdata=[subset_text(scenario.subsets[index]) for index in group],
            )
        )

    picked = [index for index, subset in enumerate(scenario.subsets) if subset == scenario.picked]
    leaders = structure.ladder if len(names) <= 6 else structure.ladder[:2]
    labels = [end_labels[index] for index in dict.fromkeys([*picked, *leaders])]
    span = (low, high * (high / low) ** _HEADROOM)
    y_axis = plot.axis("risk in the target", span, log=True, tickmode="array", tickvals=_RISK_TICKS)
    layout = plot.plane(axis_with_names(SHIFTS[-1]), y_axis)
    return Figure("Each candidate's risk", data, layout, labels=labels, click="subset")


@lru_cache(maxsize=64)
def _background(scenario: Scenario) -> _Background:
    curves = risk_curves(scenario.scm, (*scenario.subsets, scenario.picked), _CURVE_SHIFTS)
    candidates, picked = curves.risks[:-1], curves.risks[-1]
    invariant = np.array(scenario.invariant)
    width = 2.5 if len(candidates) <= 8 else 1.5

    # Steep curves are cut off, but every curve's start and the best candidate stay in view.
    highest_start = curves.risks[:, 0].max()
    highest_best = candidates.min(axis=0).max()
    cutoff = max(2 * highest_start, 1.5 * highest_best)
    low = curves.best_linear.min()
    high = 1.01 * max(min(curves.risks.max(), cutoff), 1.3 * low)

    def line(risks: Floats, colour: str, name: str, width: float, dash: str = "solid") -> Trace:
        return curves_trace(_CURVE_SHIFTS, risks, high, colour, name=name, width=width, dash=dash)

    lines = [
        line(picked[None], theme.tint(theme.INK, 0.14), "picked", 9),
        line(candidates[~invariant], theme.SHIFTED, "not invariant", width),
        line(candidates[invariant], theme.INVARIANT, "invariant", width),
        line(curves.best_linear[None], theme.TARGET, "best linear model", 1.5, "dot"),
    ]
    labels = [
        end_label(_CURVE_SHIFTS, risks, high, subset_name(subset), colour_of(flag))
        for risks, subset, flag in zip(candidates, scenario.subsets, invariant, strict=True)
    ]
    return _Background(lines, labels, 0.93 * low, high)


def _cut_off(shifts: Sequence[float], risks: Floats, ceiling: float) -> tuple[Floats, Floats]:
    """The x and y of a curve, up to where it first passes the `ceiling`. It must start below."""
    x, above = np.array(shifts, dtype=float), np.flatnonzero(risks > ceiling)
    if not above.size:
        return x, risks
    end = above[0]
    crossing = np.interp(ceiling, risks[end - 1 : end + 1], x[end - 1 : end + 1])
    return np.r_[x[:end], crossing], np.r_[risks[:end], ceiling]


def curves_trace(
    shifts: Sequence[float], risks: Floats, ceiling: float, colour: str, **style: Any
) -> Trace:
    """A curve for each row of `risks`, as one trace in the `style` of `plot.line`."""
    curves = [_cut_off(shifts, row, ceiling) for row in risks]
    x, y = ([value for curve in curves for value in (*curve[axis], np.nan)] for axis in (0, 1))
    return plot.line(x, y, colour, **style)


def end_label(
    shifts: Sequence[float], risks: Floats, ceiling: float, name: str, colour: str
) -> Label:
    """The `name` at the end of a curve, with an arrow if the curve goes on above the `ceiling`."""
    x, y = _cut_off(shifts, risks, ceiling)
    if risks.max() > ceiling:
        return Label(x[-1], y[-1], f"{name} ↑", colour, "above")
    return Label(x[-1], y[-1], name, colour)


def axis_with_names(last_shift: float) -> dict[str, Any]:
    """The axis of the shift, with room for the names after the `last_shift`."""
    ticks = list(range(0, int(last_shift) + 1, 2))
    span = (-0.15, last_shift * (1 + _NAME_ROOM))
    return plot.axis("shift s", span, tickmode="array", tickvals=ticks)


# The ladder: a rung for each candidate, at the height of its margin.


_RUNG_LENGTH = 0.36
_RANK_NAMES = ("best", "Δ<sub>(1)</sub>", "Δ<sub>(2)</sub>")


class Rung(NamedTuple):
    """One candidate on the ladder. A margin is in units in which the noise's variance is about 1."""

    margin: float
    is_invariant: bool
    is_filled: bool
    hover: str
    label: str = ""
    value: str = ""
    """What a click on its mark chooses."""
    half_width: float = 0.0
    """Of the margin's interval, if it is an estimate."""


def ladder(
    rungs: Sequence[Rung], tau: float, powers: range, axis: str, caption: str, click: str = ""
) -> Figure:
    """The `rungs`, of which the first is the best, against the threshold τ.

    The logarithmic axis, whose title is `axis`, spans these `powers` of ten.
    """
    ticks = [10.0**power for power in powers]
    # Such an axis has no place for the best candidate's margin of 0, so it gets a tick of its own.
    zero, top = 0.2 * ticks[0], ticks[-1]
    margins, widths = np.array([(rung.margin, rung.half_width) for rung in rungs]).T
    heights = np.r_[zero, np.clip(margins[1:], 0.7 * ticks[0], top)]
    intervals = np.clip(margins[:, None] + np.outer(widths, [-1, 1]), zero, top)
    # Marks with intervals stand side by side, so that none hides another.
    ends = np.linspace(_RUNG_LENGTH, 0.03 if widths.any() else _RUNG_LENGTH, len(rungs))
    data = [
        plot.rectangles(0, zero / 2, 1, tau, theme.TWO_STAGE, opacity=0.08),
        plot.line([0, 1], [tau, tau], theme.TWO_STAGE, width=2, dash="dash"),
    ]
    for invariant, mark in MARKS.items():
        group = [at for at, rung in enumerate(rungs) if rung.is_invariant == invariant]
        if widths.any():
            faint = theme.tint(mark.colour, 0.45)
            data.append(plot.segments(ends[group, None], intervals[group], faint, width=4))
        else:
            data.append(
                plot.segments([0, _RUNG_LENGTH], heights[group, None], mark.colour, width=2)
            )
        data.append(
            plot.points(
                ends[group],
                heights[group],
                mark.colour,
                size=9,
                symbol=[mark.symbol_if(rungs[at].is_filled) for at in group],
                hover=[rungs[at].hover for at in group],
                customdata=[rungs[at].value for at in group],
            )
        )

    ranks = chain(_RANK_NAMES, repeat(""))
    labels = [
        Label(end, height, f"{rank} {rung.label}".strip(), colour_of(rung.is_invariant))
        for rung, end, height, rank in zip(rungs, ends, heights, ranks, strict=False)
        if rung.label
    ]
    labels.append(Label(0.96, tau, "τ", theme.TWO_STAGE, "above"))
    layout = plot.plane(
        plot.axis("", (0, 1), showgrid=False, **plot.NO_TICKS),
        plot.axis(
            axis,
            (zero / 2, 1.5 * top),
            log=True,
            tickmode="array",
            tickvals=[zero, *ticks],
            ticktext=["0", *(f"{tick:g}" for tick in ticks)],
        ),
        margin={"l": 68, "b": 6},
    )
    return Figure(
        "Each candidate's margin", data, layout, labels=labels, caption=caption, click=click
    )


def ladder_figure(scenario: Scenario, structure: MarginStructure, regime: Regime) -> Figure:
    """The margins of the scenario's candidates, against the regime's threshold τ."""
    rungs = []
    for rank, index in enumerate(structure.ladder):
        subset, margin = scenario.subsets[index], structure.margins[index]
        rungs.append(
            Rung(
                margin,
                is_invariant=scenario.invariant[index],
                is_filled=regime.accepted[index],
                hover=f"{subset_name(subset)}: margin {number(margin)}",
                label=subset_name(subset) * (rank < len(_RANK_NAMES)),
                value=subset_text(subset),
            )
        )
    caption = (
        "n samples see a margin reliably only far above τ. "
        "The guard, a first test of fit, drops the hollow marks."
    )
    axis = "margin Δ, behind the best"
    return ladder(rungs, regime.threshold, range(-4, 3), axis, caption, click="subset")


# Each regime's name, colour and opacity.
_REGIME_FILLS = {
    1: ("1 one leads", theme.TWO_STAGE, 0.55),
    2: ("2 two tied", theme.TWO_STAGE, 0.27),
    3: ("3 several tied", theme.TWO_STAGE, 0.08),
    0: ("none passes", theme.MUTED, 0.45),
}
_HATCHING = {
    "shape": "/",
    "size": 9,
    "solidity": 0.15,
    "fgcolor": theme.PAPER,
    "bgcolor": theme.tint(theme.PAPER, 0),
}
_SIZE_TICKS: dict[str, Any] = {
    "tickmode": "array",
    "tickvals": [30, 100, 300, 1000, 3000, 10_000],
    "tickformat": "d",
    "showgrid": False,
}


def regime_figure(scenario: Scenario, shift: float, n: int) -> Figure:
    """The regimes of the scenario's candidates, with a point at the chosen shift and n."""
    point = plot.points([shift], [n], theme.INK, size=14, hover=f"s = {shift:g}, n = {n:,}")
    layout = plot.plane(
        plot.axis("shift s", (-0.15, SHIFTS[-1] + 0.15), showgrid=False),
        plot.axis("samples n", (0.88 * SIZES[0], 1.14 * SIZES[-1]), log=True, **_SIZE_TICKS),
    )
    caption = (
        "There is no guarantee in the hatched part. The best candidate is itself τ or more behind "
        "the best linear model there."
    )
    data = [*_regions(scenario.scm, scenario.subsets), point]
    return Figure("The regime at each s and n", data, layout, caption=caption)


@lru_cache(maxsize=32)
def _regions(scm: SCM, subsets: tuple[Subset, ...]) -> list[Trace]:
    """A cell for each pair of the sliders' stops, so the point always lies in its own regime."""
    regimes = regime_map(scm, subsets, SHIFTS, SIZES)
    regions = [
        _cells(regimes.numbers == number, *fill)
        for number, fill in _REGIME_FILLS.items()
        if (regimes.numbers == number).any()
    ]
    no_guarantee = _cells(~regimes.proviso_holds, "", theme.ALERT, 0)
    return [*regions, no_guarantee | {"fillpattern": _HATCHING}]


def _cells(marked: Mask, name: str, colour: str, opacity: float) -> Trace:
    """The marked cells. Neighbours in a row are joined into one rectangle, to keep the trace small."""
    x_borders = _borders(np.array(SHIFTS))
    y_borders = np.exp(_borders(np.log(SIZES))).round(1)
    changes = np.diff(np.pad(marked.astype(int), ((0, 0), (1, 1))))
    rows, starts = np.nonzero(changes == 1)
    _, ends = np.nonzero(changes == -1)
    corners = x_borders[starts], y_borders[rows], x_borders[ends], y_borders[rows + 1]
    return plot.rectangles(*corners, colour, name=name, opacity=opacity)


def _borders(stops: Floats) -> Floats:
    """The points halfway between the stops, and half a step beyond the first and the last."""
    extended = np.pad(stops, 1, mode="reflect", reflect_type="odd")
    return (extended[1:] + extended[:-1]) / 2


# The board on which users choose their own candidates.


@lru_cache(maxsize=64)
def board_figure(scenario: Scenario) -> Figure:
    """Every subset, filled if it is one of the scenario's candidates. A click toggles that."""
    members = set(scenario.subsets)
    offered = all_subsets(set(scenario.scm.relevant).union(*members))
    n_columns = 2 if len(offered) <= 16 else 3
    n_rows = math.ceil(len(offered) / n_columns)
    cells = {subset: divmod(position, n_rows) for position, subset in enumerate(offered)}
    data = []
    for invariant, mark in MARKS.items():
        group = [subset for subset in offered if is_invariant(scenario.scm, subset) == invariant]
        places = [cells[subset] for subset in group]
        data.append(
            plot.points(
                [column for column, _ in places],
                [-row for _, row in places],
                mark.colour,
                size=15,
                symbol=[mark.symbol_if(subset in members) for subset in group],
                hover=["Take out" if subset in members else "Put in" for subset in group],
                customdata=[_after_click(members, subset) for subset in group],
                mode="markers+text",
                text=[subset_name(subset) for subset in group],
                textposition="middle right",
            )
        )
    layout = diagram_layout((-0.15, n_columns), (0.4 - n_rows, 0.6))
    caption = "Filled marks are candidates. Orange circles are invariant subsets. " + invitation(
        "Click one to add or drop it."
    )
    return Figure("Your candidates", data, layout, caption=caption, click="own")


def _after_click(members: set[Subset], clicked: Subset) -> str:
    """The setting's next value. The last candidate cannot be taken out."""
    toggled = members ^ {clicked}
    return own_subsets_text(sorted(toggled or members))
