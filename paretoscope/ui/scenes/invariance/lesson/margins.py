"""The pictures of four candidates: their margins, and those margins as n samples measure them."""

from typing import Any

import numpy as np

from paretoscope.core.invariance.candidates import (
    MarginStructure,
    margin_structure,
    measured_margins,
    subset_name,
)
from paretoscope.core.invariance.models import default_scm, is_invariant
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.invariance.settings import subset_text
from paretoscope.ui.scenes.invariance.styles import colour_of
from paretoscope.ui.settings import Values
from paretoscope.ui.study.exercise import Finding, compared

STARTING_SHIFT = 4.0
MILD_SHIFT = 2.0
TRIES = 100
SIZES = (10, 12, 15, 17, 20, 25, 30, 35, 40, 50, 60, 70, 85, 100, 120, 150, 200, 250, 300, 400, 500)

_SCM = default_scm()
_CANDIDATES = ((0, 1, 2), (0, 1), (0, 1, 2, 3), (0, 1, 3))
_STEADY, _BROKEN = 1, 2
"""The places of the two candidates that the exercise compares: one invariant, and one not."""
_NAMES = [subset_name(subset) for subset in _CANDIDATES]
_INVARIANT = np.array([is_invariant(_SCM, subset) for subset in _CANDIDATES])
OPTIONS = dict(zip(map(subset_text, _CANDIDATES), _NAMES, strict=True))
_HALF_BAR = 0.32
_MEASURED_SPAN = (-0.5, 1.0)


def one_margin(values: Values, quick: bool) -> Frame:
    structure, at = _structure(STARTING_SHIFT), list(OPTIONS).index(values["candidate"])
    risks, best = structure.risks, structure.best
    headline = f"{_name(at)} is the best candidate, so its margin is <b>0</b>."
    if at != best:
        headline = (
            f"{_name(at)} has a risk of {risks[at]:.2f}, and the best has {risks[best]:.2f}. "
            f"So its margin is <b>{structure.margins[at]:.2f}</b>."
        )
    return Frame({"margins": _bars(structure, [at], top=1.8)}, headline=headline)


def all_margins(values: Values, quick: bool) -> Frame:
    structure = _structure(values["s"])
    steady, broken = structure.margins[[_STEADY, _BROKEN]]
    return Frame(
        {"margins": _bars(structure, list(range(len(_CANDIDATES))), top=2.6)},
        headline=f"The margin of {_name(_STEADY)} is <b>{steady:.2f}</b>, and that of "
        f"{_name(_BROKEN)} is <b>{broken:.2f}</b>.",
    )


def change_in_margin(values: Values) -> Finding:
    before, after = _structure(STARTING_SHIFT).margins, _structure(values["s"]).margins
    return Finding(
        compared(after[_STEADY], before[_STEADY]),
        f"It was {before[_STEADY]:.2f} and is now {after[_STEADY]:.2f}, while that of "
        f"{_NAMES[_BROKEN]} went from {before[_BROKEN]:.2f} to {after[_BROKEN]:.2f}.",
    )


def measured(values: Values, quick: bool) -> Frame:
    n, structure = values["n"], _structure(MILD_SHIFT)
    found = measured_margins(_SCM, _CANDIDATES, MILD_SHIFT, SIZES, tries=TRIES)[n]
    rivals = structure.ladder[1:]
    true, seen = structure.margins[rivals], found.margins[:, rivals]
    places = np.arange(len(rivals))
    x, y = places + np.linspace(-0.25, 0.25, TRIES)[:, None], seen.clip(*_MEASURED_SPAN)
    is_wrong, is_invariant_rival = seen < 0, _INVARIANT[rivals]
    traces = [plot.line([-0.5, len(rivals) - 0.5], [0, 0], theme.MUTED, width=1.5, dash="dash")]
    for flag in (True, False):
        shown = ~is_wrong & (is_invariant_rival == flag)
        traces.append(plot.points(x[shown], y[shown], colour_of(flag), size=5))
    traces += [
        plot.points(
            x[is_wrong],
            y[is_wrong],
            theme.ALERT,
            name="looks better than the best",
            symbol=theme.ALERT_SYMBOL,
        ),
        plot.line(
            plot.strokes(places[:, None] + [-_HALF_BAR, _HALF_BAR]),
            plot.strokes(np.column_stack([true, true])),
            theme.INK,
            name="true margin",
        ),
    ]
    ticks = [f"{_NAMES[at]}<br>margin {structure.margins[at]:.2f}" for at in rivals]
    layout = plot.plane(
        _names_axis(ticks), plot.axis("measured margin", plot.padded(_MEASURED_SPAN, 0.02))
    )
    title = f"The three alternatives to {_NAMES[structure.best]}, at s = {MILD_SHIFT:g}"
    misled = coloured(f"{found.misled.sum()} of {TRIES} tries", theme.ALERT)
    return Frame(
        {"measured": Figure(title, traces, layout)},
        headline=f"With {n} samples, a worse candidate looks best in {misled}.",
    )


def _structure(shift: float) -> MarginStructure:
    return margin_structure(_SCM, _CANDIDATES, shift)


def _name(at: int) -> str:
    return coloured(_NAMES[at], colour_of(_INVARIANT[at]))


def _bars(structure: MarginStructure, marked: list[int], *, top: float) -> Figure:
    """A bar for each candidate's risk. The margins of the `marked` ones are solid and named."""
    risks, least = structure.risks, structure.risks[structure.best]
    places = np.arange(len(risks))
    traces = []
    for flag, name in ((True, "invariant"), (False, "not invariant")):
        group, colour = places[flag == _INVARIANT], colour_of(flag)
        solid = np.intersect1d(group, marked).astype(int)
        traces += [
            plot.rectangles(
                at - _HALF_BAR, low, at + _HALF_BAR, risks[at], colour, name=key, opacity=opacity
            )
            for at, low, key, opacity in ((group, 0, name, 0.3), (solid, least, "", 1))
        ]
    traces.append(
        plot.line(
            [-0.5, len(risks) - 0.5], [least, least], theme.INK, name="the best risk", dash="dash"
        )
    )
    words = {at: f"margin {structure.margins[at]:.2f}" for at in marked}
    labels = [
        Label(at, risks[at], text, theme.INK, "above")
        for at, text in (words | {structure.best: "the best"}).items()
    ]
    layout = plot.plane(_names_axis(_NAMES), plot.axis("risk in the target", (0, top)))
    return Figure("Four candidates", traces, layout, labels=labels)


def _names_axis(names: list[str]) -> dict[str, Any]:
    return plot.axis(
        "",
        (-0.5, len(names) - 0.5),
        tickmode="array",
        tickvals=list(range(len(names))),
        ticktext=names,
        tickangle=0,
        showgrid=False,
    )
