"""How many target samples a cover saves: the learners, simulated."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from paretoscope.ui.frame import Frame
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from .settings import page_settings
from .views import VIEWS, View

_NO_TABLE_WARNING = "This view needs a smooth front, so it shows the ℓp curve and not your table."


def rates_scene(workspace: Workspace) -> Scene:
    return Scene(
        "rates", page_settings(), partial(_draw, workspace), prepare=partial(_prepare, workspace)
    )


def _draw(workspace: Workspace, given: Values, quick: bool) -> Frame:
    view = VIEWS[given["view"]]
    values = _values_for(view, given)
    frame = view.draw(workspace, values, quick)
    if values["front"] != given["front"]:
        frame = replace(frame, warning=_NO_TABLE_WARNING)
    if given["c"] is None:
        frame = replace(frame, follow={**frame.follow, "c": values["c"]})
    return frame


def _prepare(workspace: Workspace, given: Values) -> Iterator[float]:
    view = VIEWS[given["view"]]
    yield from view.prepare(workspace, _values_for(view, given))


def _values_for(view: View, given: Values) -> Values:
    """The values that `view` works with: c is filled in, and a table is replaced if it must be."""
    values = dict(given)
    if given["c"] is None or "c" not in view.controls:
        values["c"] = view.default_c
    if view.needs_smooth_front and given["front"] == "table":
        values["front"] = "lp"
    return values
