"""What the page on trade-offs says about the models and the one that was clicked."""

import numpy as np

from paretoscope.core.pareto.tradeoffs import is_proper
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured, plain

from .selection import Selection

MAX_RATIO = 300
"""Larger gain-to-loss ratios are neither written out nor drawn to scale."""


def ratio_text(ratio: float) -> str:
    return f"over {MAX_RATIO}" if ratio > MAX_RATIO else number(ratio, 2)


def headline(selection: Selection) -> str:
    better, worse = int(selection.related.better.sum()), int(selection.related.worse.sum())
    names = selection.models.names
    name = plain(names[selection.picked], 50) if names else "Your model"
    beats = f"dominates {coloured(count(worse, 'model'), theme.ALERT)}"
    if better:
        return (
            f"<b>{name}</b> {beats} but is dominated by {coloured(f'{better:,}', theme.BETTER)}, "
            f"so it is not in the {coloured('Pareto set', theme.FRONT)}. Click another model."
        )
    optimal = coloured("Pareto-optimal", theme.FRONT)
    opening = f"<b>{name}</b> {beats} and none dominates it: it is {optimal}."
    ratio = selection.picked_ratio
    if not ratio:
        return opening
    verdict = "a proper" if is_proper(np.array(ratio), selection.limit) else "an improper"
    return (
        f"{opening} Leaving it can gain {ratio_text(ratio)} times as much on one risk as it loses on "
        f"another: <b>{verdict} trade-off</b> at the limit {selection.limit:g}."
    )


def readouts(selection: Selection) -> list[Readout]:
    models = selection.models
    total = f"of {count(len(models.risks), 'model')}"
    return [
        Readout("In the Pareto set", f"{models.front_size:,}", total, theme.FRONT),
        Readout(
            "Proper trade-offs",
            f"{selection.proper.mean():.0%}",
            "of the front's models",
            theme.FRONT,
        ),
        Readout(
            "Best gain-to-loss ratio",
            ratio_text(models.ratios.min()) if models.ratios.any() else "none",
            "on the front",
            theme.FRONT,
        ),
    ]


def notes(selection: Selection, *, is_drawn_front: bool) -> list[str]:
    models, n_risks = selection.models, selection.models.risks.shape[1]
    notes = []
    if is_drawn_front:
        notes.append(
            "Drag the three squares in risk space; your front carries over to the next pages."
        )
    if not models.ratios.any():
        notes.append("The front is a single point, so there is nothing to trade off.")
    elif n_risks > 2:
        notes.append("Dominance counts every risk, so in a picture of two it can look wrong.")
    if n_risks > 2 and not models.names:
        notes.append("Ratios come from a sample of the front, and the true ones may be higher.")
    if len(models.front) + len(models.beaten) < len(models.risks):
        notes.append(
            f"Only some models are drawn, and the share of proper ones is from {len(models.front):,} "
            f"of the front's {models.front_size:,}."
        )
    return notes
