"""How many target samples a cover saves: the learners, simulated."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from paretoscope.core.phrases import number
from paretoscope.ui.frame import Frame
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.fronts import shape_of
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from .settings import page_settings
from .tolerances import T_STOPS, usable_stops
from .views import VIEWS, View

_DEFAULT_W = 0.5
_NO_TABLE_WARNING = (
    "This view needs a smooth front, so it shows the ℓp curve and not the real models."
)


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
    if values["t"] != given["t"]:
        raised = (
            f"With this many benchmarks, the smallest tolerance on offer is {number(values['t'])}."
        )
        frame = replace(frame, notes=[*frame.notes, raised])
    filled_in = {key: values[key] for key in ("c", "w", "targets") if given[key] is None}
    if values["t"] != given["t"]:
        filled_in["t"] = values["t"]
    return replace(frame, follow=filled_in, stops={"t": _t_stops(values)})


def _prepare(workspace: Workspace, given: Values) -> Iterator[float]:
    view = VIEWS[given["view"]]
    yield from view.prepare(workspace, _values_for(view, given))


def _values_for(view: View, given: Values) -> Values:
    """The values that `view` works with: what is unset is filled in, and what cannot work replaced."""
    values = dict(given)
    if given["c"] is None or "c" not in view.controls:
        values["c"] = view.default_c
    if view.needs_smooth_front and given["front"] == "table":
        values["front"] = "lp"
    if given["w"] is None:
        values["w"] = _DEFAULT_W
    if given["targets"] is None or "targets" not in view.controls:
        # A link that names w is about that one target. On a table, ten targets can take minutes.
        is_mean = given["w"] is None and "targets" in view.controls and values["front"] != "table"
        values["targets"] = "mean" if is_mean else "one"
    values["t"] = max(given["t"], _t_stops(values)[0])
    return values


def _t_stops(values: Values) -> tuple[float, ...]:
    if values["view"] == "fast":
        return usable_stops(shape_of({**values, "front": "quadratic"}))
    if values["view"] == "finite" or values["front"] == "table":
        return T_STOPS
    return usable_stops(shape_of(values))
