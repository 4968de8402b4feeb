"""How few models stand for a front: the Pareto cover, the naïve ones, and how its size grows."""

from collections.abc import Sequence
from functools import partial

from paretoscope.core.pareto.dominance import Effort
from paretoscope.ui.frame import Frame
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common import fronts
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import smooth, table
from .settings import SIDE_BY_SIDE_VIEWS, page_settings


def covers_scene(workspace: Workspace) -> Scene:
    table_t = fronts.table_tolerance(workspace)
    draw = partial(_draw, workspace, table_t.stops)
    return Scene("covers", page_settings(workspace, table_t), draw)


def _draw(workspace: Workspace, table_stops: Sequence[float], values: Values, quick: bool) -> Frame:
    # Beside a curve, the cover gets the same short search as the curve's own points.
    has_curve = values["view"] not in SIDE_BY_SIDE_VIEWS
    effort: Effort = "quick" if quick or has_curve else "normal"
    if values["front"] == "table":
        return table.draw(workspace, table_stops, values, effort)
    return smooth.draw(values, effort, quick)
