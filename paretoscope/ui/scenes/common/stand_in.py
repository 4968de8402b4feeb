"""One model on a curved front, and the stretch for which it stands in."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.dominance import gap_table
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label

from .fronts import risk_plane

_MAX_DRAWN = 161
_TOP = 1.05


@dataclass(frozen=True)
class StandIn:
    """The picture, and the share of the front's points that the model stands in for."""

    figure: Figure
    share: float


def stand_in(risks: Floats, row: int, t: float) -> StandIn:
    """Show what the model in `row` of `risks`, a front of two risks in order, covers at `t`."""
    covered = np.flatnonzero(gap_table(risks[[row]], risks)[0] <= t)
    x, y = risks[row]
    across, up = risks.T
    stretch = plot.at_most(covered, _MAX_DRAWN)
    whole = plot.at_most(np.arange(len(risks)), _MAX_DRAWN)
    traces = [
        plot.rectangles(
            x - t,
            y - t,
            _TOP,
            _TOP,
            theme.COVER,
            name="your model is at most t worse",
            opacity=0.08,
            edge=1,
        ),
        plot.line(across[whole], up[whole], theme.FRONT, name="the front", width=2),
        plot.line(
            across[stretch], up[stretch], theme.COVER, name="it stands in for this stretch", width=6
        ),
        plot.points([x], [y], theme.COVER, size=17, symbol=theme.COVER_SYMBOL),
    ]
    labels = [Label(x + 0.02, y + 0.02, "your model", theme.COVER)]
    figure = Figure("One model on the front", traces, risk_plane(top=_TOP), labels=labels)
    return StandIn(figure, len(covered) / len(risks))
