"""What the page on trade-offs says about the models and the ringed one."""

import numpy as np

from paretoscope.core.pareto.tradeoffs import is_proper
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured, invitation, plain

from .selection import Selection

MAX_RATIO = 300
"""Larger gain-to-loss ratios are neither written out nor drawn to scale."""


def ratio_text(ratio: float) -> str:
    return f"over {MAX_RATIO}" if ratio > MAX_RATIO else number(ratio, 2)


def headline(selection: Selection) -> str:
    better, worse = int(selection.related.better.sum()), int(selection.related.worse.sum())
    names = selection.models.names
    name = f"<b>{plain(names[selection.picked], 50) if names else 'The ringed model'}</b>"
    if better:
        return (
            f"{name} is dominated by {coloured(count(better, 'model'), theme.BETTER)}, so it is not "
            f"on the front. It dominates {coloured(count(worse, 'model'), theme.ALERT)}."
        )
    opening = f"{name} is {coloured('on the front', theme.FRONT)}."
    ratio = selection.picked_ratio
    if not ratio:
        return opening
    verdict = "a proper" if is_proper(np.array(ratio), selection.limit) else "an improper"
    return (
        f"{opening} A move to another model can gain {ratio_text(ratio)} times what it loses, so "
        f"with a limit of {selection.limit:g} it is <b>{verdict} trade-off</b>."
    )


def readouts(selection: Selection, proper_share: float) -> list[Readout]:
    models = selection.models
    is_surface = models.risks.shape[1] > 2 and not models.names
    total = f"of {count(len(models.risks), 'model')}"
    return [
        Readout("On the front", f"{models.front_size:,}", total, theme.FRONT),
        Readout(
            "Proper trade-offs",
            f"{proper_share:.0%}",
            "of the front's area" if is_surface else "of the front's models",
            theme.FRONT,
        ),
        Readout(
            "Lowest gain-to-loss ratio",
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
            invitation(
                "Drag the three squares to reshape the front. The next pages keep it under “All controls”."
            )
        )
    if not models.ratios.any():
        notes.append("The front is a single point, so there is nothing to trade off.")
    elif n_risks > 2:
        notes.append("Dominance counts all benchmarks, including any that a figure does not show.")
    if len(models.front) + len(models.beaten) < len(models.risks):
        notes.append(
            f"Only some models are drawn, and the share of proper ones is from {len(models.front):,} "
            f"of the front's {models.front_size:,}."
        )
    return notes
