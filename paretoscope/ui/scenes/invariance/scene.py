"""Which feature subsets survive a shift, and by what margin?"""

from paretoscope.core.invariance.candidates import margin_structure
from paretoscope.ui.frame import Figure, Frame, Table
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import words
from .graph import clickable_gallery, graph_figure
from .panels import board_figure, candidate_table, ladder_figure, regime_figure, risk_figure
from .scenario import scenario_of
from .settings import SETTINGS

_WIDTHS = {
    "graph": 1.05,
    "board": 0.9,
    "risks": 1.15,
    "ladder": 0.85,
    "map": 1.2,
    "table": 1.7,
    "gallery": 1.6,
}


def invariance_scene(workspace: Workspace) -> Scene:
    """The page's scene. It shows causal models only, so it makes no use of the `workspace`."""
    return Scene("invariance", SETTINGS, _draw)


def _draw(values: Values, quick: bool) -> Frame:
    scenario = scenario_of(values)
    shift, n, view = values["s"], values["n"], values["view"]
    structure = margin_structure(scenario.scm, scenario.subsets, shift)
    regime = structure.regime(n)

    panels: dict[str, Figure | Table] = {}
    if view == "map":
        panels["risks"] = risk_figure(scenario, structure, shift)
        panels["ladder"] = ladder_figure(scenario, structure, regime)
        panels["map"] = regime_figure(scenario, shift, n)
    elif view == "gallery":
        panels["gallery"] = clickable_gallery("" if scenario.is_edited else scenario.preset)
        panels["risks"] = risk_figure(scenario, structure, shift)
        panels["ladder"] = ladder_figure(scenario, structure, regime)
    else:
        panels["graph"] = graph_figure(scenario, values["click"])
        if scenario.collection == "own":
            panels["board"] = board_figure(scenario)
        elif view == "margins":
            panels["risks"] = risk_figure(scenario, structure, shift)
        if view == "table":
            panels["table"] = candidate_table(scenario, structure, regime)
        else:
            panels["ladder"] = ladder_figure(scenario, structure, regime)

    controls = scenario.control_values()
    return Frame(
        panels,
        headline=words.headline(scenario, structure, regime),
        readouts=words.readouts(scenario, structure, regime),
        notes=[words.about_model(scenario)],
        warning=words.warning(scenario),
        columns=[_WIDTHS[name] for name in panels],
        follow={key: value for key, value in controls.items() if values[key] is None},
    )
