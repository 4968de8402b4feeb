"""The pictures of subsets under a growing shift: two in one model, then all in several models."""

import numpy as np

from paretoscope.core.invariance.candidates import (
    collection,
    margin_structure,
    risk_curves,
    subset_name,
)
from paretoscope.core.invariance.models import PRESETS, default_scm, is_invariant
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.invariance.curves import axis_with_names, curves_trace, end_label
from paretoscope.ui.scenes.invariance.graph import gallery_figure, sketch_figure
from paretoscope.ui.scenes.invariance.styles import MARKS, colour_of
from paretoscope.ui.settings import Values, steps
from paretoscope.ui.study.exercise import Finding

SHIFTS = steps(0.0, 6.0, 0.2)
_PAIR = ((0, 1, 2), (0, 1, 2, 3))
_CEILING = 4.6


def two_subsets(values: Values, quick: bool) -> Frame:
    scm, s = default_scm(), values["s"]
    curves, now = risk_curves(scm, _PAIR, SHIFTS).risks, margin_structure(scm, _PAIR, s).risks
    traces, labels, names = [], [], []
    for subset, curve, risk in zip(_PAIR, curves, now, strict=True):
        invariant = is_invariant(scm, subset)
        colour, symbol = MARKS[invariant]
        traces += [
            plot.line(
                SHIFTS, curve, colour, name="invariant" if invariant else "not invariant", width=3
            ),
            plot.points([s], [risk], colour, size=13, symbol=symbol),
        ]
        labels.append(end_label(SHIFTS, curve, _CEILING, subset_name(subset), colour))
        names.append(coloured(subset_name(subset), colour))
    layout = plot.plane(axis_with_names(SHIFTS[-1]), plot.axis("risk in the target", (0.6, 1.8)))
    return Frame(
        {
            "risks": Figure("Two models, trained on the source", traces, layout, labels=labels),
            "graph": sketch_figure(scm),
        },
        grid=["graph risks"],
        headline=f"In the target, {names[0]} has a risk of <b>{now[0]:.2f}</b>, and {names[1]} has "
        f"<b>{now[1]:.2f}</b>.",
        columns=(1, 1.5),
    )


def kinds(values: Values, quick: bool) -> Frame:
    preset = PRESETS[values["model"]]
    subsets = collection(preset.scm, "all")
    risks = risk_curves(preset.scm, subsets, SHIFTS).risks
    invariant = np.array([is_invariant(preset.scm, subset) for subset in subsets])
    traces = [
        curves_trace(SHIFTS, risks[invariant == flag], _CEILING, colour_of(flag), width=width)
        | {"name": name}
        for flag, width, name in ((False, 1.5, "not invariant"), (True, 2.5, "invariant"))
    ]
    named = [len(subsets) - 1]
    if invariant.any():
        named.append(int(np.where(invariant, risks[:, 0], np.inf).argmin()))
    labels = [
        end_label(SHIFTS, risks[at], _CEILING, subset_name(subsets[at]), colour_of(invariant[at]))
        for at in dict.fromkeys(named)
    ]
    # Among so many curves, a dot shows which one a name belongs to.
    traces += [plot.points([label.x], [label.y], label.colour, size=10) for label in labels]
    layout = plot.plane(axis_with_names(SHIFTS[-1]), plot.axis("risk in the target", (0, 5.1)))
    survivors = f"{invariant.sum() or 'none'} of the {len(subsets)} subsets"
    return Frame(
        {
            "gallery": gallery_figure(values["model"]),
            "risks": Figure(
                "One curve for each subset",
                traces,
                layout,
                labels=labels,
                caption="Some curves lie on top of each other.",
            ),
        },
        headline=f"{plain(preset.summary)} Here {survivors} "
        f"{'are' if invariant.any() else 'is'} {coloured('invariant', theme.INVARIANT)}.",
        columns=(1.45, 1),
    )


def invariant_subsets(values: Values) -> Finding:
    scm = PRESETS[values["model"]].scm
    subsets = collection(scm, "all")
    found = sum(is_invariant(scm, subset) for subset in subsets)
    return Finding(
        {0: "none", len(subsets): "all"}.get(found, "some"),
        f"{found} of the {len(subsets)} subsets are invariant.",
    )
