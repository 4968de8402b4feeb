"""Where the models of a smallest cover sit as t falls: the limiting distribution μ."""

from collections.abc import Sequence
from functools import partial

from paretoscope.ui.frame import Frame
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.fronts import table_tolerance
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import smooth, table
from .settings import page_settings


def density_scene(workspace: Workspace) -> Scene:
    table_t = table_tolerance(workspace)
    return Scene("density", page_settings(table_t), partial(_draw, workspace, table_t.stops))


def _draw(workspace: Workspace, table_stops: Sequence[float], values: Values, quick: bool) -> Frame:
    if values["front"] == "table":
        return table.draw(workspace, table_stops, values, quick)
    return smooth.draw(values, quick)
