"""The controls of the page on covers."""

import numpy as np

from paretoscope.core.errors import InputError
from paretoscope.ui.scenes.common import fronts
from paretoscope.ui.settings import Choice, Setting, Slider
from paretoscope.ui.workspace import Workspace

T_STOPS = tuple(sorted({float(f"{t:.2g}") for t in np.geomspace(0.005, 0.5, 160)}))

VIEWS = {
    "size": "equal size",
    "radius": "equal radius",
    "t": "by t",
    "K": "by K",
    "shape": "by shape",
}

SIDE_BY_SIDE_VIEWS = ("size", "radius")


def page_settings(workspace: Workspace, table_t: Slider) -> list[Setting]:
    return [
        Slider(
            "t",
            "Tolerance t",
            T_STOPS,
            default=0.03,
            when={"front": fronts.SMOOTH},
            help="How much worse a stand-in may be, on each benchmark.",
        ),
        table_t,
        *fronts.front_settings(p=4.0),
        Choice("view", "Compare", VIEWS, default="size"),
        Choice(
            "picture",
            "Picture",
            {"triangle": "2D", "3d": "3D"},
            default="triangle",
            menu=True,
            when={"front": ["lp", "quadratic"], "K": [3]},
        ),
        *_axis_choices(workspace),
    ]


def _axis_choices(workspace: Workspace) -> list[Choice]:
    try:
        names = workspace.comparison().benchmarks
    except InputError:
        return []
    if len(names) <= 2:
        return []
    options, when = {name: name for name in names}, {"front": ["table"]}
    return [
        Choice(axis, f"{axis} axis", options, default=name, menu=True, when=when)
        for axis, name in zip("xy", names, strict=False)
    ]
