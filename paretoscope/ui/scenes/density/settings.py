"""The controls of the page on the limiting density."""

from dataclasses import replace

import numpy as np

from paretoscope.core.pareto.asymptotics import MAX_T, MIN_T
from paretoscope.core.pareto.fronts import lattice
from paretoscope.ui.scenes.common.fronts import SMOOTH, front_settings
from paretoscope.ui.settings import Choice, Pick, Setting, Slider

# Half of the stops lie above 0.04, which is all that fronts of three or more risks can use.
_T_GRID = np.r_[np.geomspace(MIN_T, 0.04, 60), np.geomspace(0.04, MAX_T, 70), 0.01]
T_STOPS = tuple(sorted({float(f"{t:.2g}") for t in _T_GRID}))

# A click chooses one of these points of a curve, or of the triangle.
CURVE_POINTS = 101
TRIANGLE_POINTS = lattice(12).points
_CENTRE_POINT = int(TRIANGLE_POINTS.min(axis=1).argmax())


def page_settings(table_t: Slider) -> list[Setting]:
    return [
        Slider(
            "t",
            "Tolerance t",
            T_STOPS,
            default=0.01,
            plays=(T_STOPS[-1], T_STOPS[0]),
            when={"front": list(SMOOTH)},
            help="How much worse a stand-in may be, on each benchmark.",
        ),
        replace(table_t, plays=(table_t.stops[-1], table_t.stops[0])),
        *front_settings(p=2.0),
        Choice("view", "Show", {"where": "Places", "limit": "Convergence"}, default="where"),
        Choice(
            "picture",
            "Draw as",
            {"triangle": "2D", "3d": "3D"},
            default="triangle",
            when={"front": ["lp", "quadratic"], "K": [3], "view": ["where"]},
        ),
        Pick("at", "Point of the curve", default=round(0.3 * CURVE_POINTS)),
        Pick("spot", "Point of the triangle", default=_CENTRE_POINT),
    ]
