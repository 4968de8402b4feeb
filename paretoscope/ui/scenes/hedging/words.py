"""What the page on hedging says about its pictures."""

import numpy as np

from paretoscope.core.pareto.learning import Bulge, worst_excess
from paretoscope.ui import theme
from paretoscope.ui.markup import coloured

SELECTING_COLOUR, HEDGING_COLOUR = theme.MUTED, theme.MU
SELECTING = coloured("selecting", SELECTING_COLOUR)
HEDGING = coloured("hedging", HEDGING_COLOUR)
NOTE = (
    "The talk only names this result. The example is ours, and proves nothing about other fronts "
    "or losses. Each learner is scored on its own worst target, against the best of the three models."
)


def rates_headline(p: float, n: int) -> str:
    found = worst_excess(p, (n,))
    selecting, hedging = (_decimal(one[0]) for one in (found.selecting, found.hedging))
    if p == 1:
        return (
            f"On the flat front, {HEDGING} makes the same choices as {SELECTING}. With {n:,} "
            f"samples, both lose at most {selecting}."
        )
    if selecting == hedging:
        return f"With {n:,} samples, {SELECTING} and {HEDGING} both lose at most {selecting}."
    return (
        f"With {n:,} samples, {SELECTING} has an excess risk of at most {selecting}, "
        f"and {HEDGING} of at most {hedging}."
    )


def _decimal(value: float) -> str:
    """Two digits with no exponent, so that a small number can be compared with a larger one."""
    return np.format_float_positional(value, precision=2, fractional=False, trim="-")


def bulge_headline(found: Bulge) -> str:
    if not found.gain:
        return "The front is flat, so it lies on the chord. No point of it beats the tied models."
    return (
        f"Specialist 1 and the all-rounder tie at a target risk of {found.member_risk:.3f}. The "
        f"{coloured('best point of the bulge', HEDGING_COLOUR)} has {found.point_risk:.3f}."
    )
