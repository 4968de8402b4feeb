"""When do benchmarks say something about a new task?"""

from functools import partial

from paretoscope.ui.frame import Frame
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import smooth, table
from .settings import page_settings


def monotonicity_scene(workspace: Workspace) -> Scene:
    return Scene("monotonicity", page_settings(workspace), partial(_draw, workspace))


def _draw(workspace: Workspace, values: Values, quick: bool) -> Frame:
    if values["front"] == "table":
        return table.draw(workspace, values)
    return smooth.draw(values)
