"""The scene of the models to try: its settings, and the list that they ask for."""

from dataclasses import replace
from functools import partial

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.methods import METHODS
from paretoscope.core.advice.recommend import Recommendation, recommend_from
from paretoscope.core.caching import Cache
from paretoscope.core.defaults import DEFAULT_SIZE, Effort
from paretoscope.ui.frame import Frame
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.table_figures import TablePictures, t_stops
from paretoscope.ui.settings import Choice, Setting, Slider, Values
from paretoscope.ui.workspace import Workspace

from .list_frame import list_frame

KEY = "list"
_RECOMMENDED = "portfolio"
_MAX_STOPS = 30
_METHOD_HELP = (
    "The greedy portfolio is the best guess for a new task. The cover stays closest to "
    "every model on the table's own benchmarks."
)


def list_scene(workspace: Workspace) -> Scene:
    def make() -> Scene:
        comparison = workspace.advice()
        draw = partial(_draw, workspace, TablePictures(comparison))
        scene = Scene(KEY, _settings(comparison), draw, answer_first=True)
        return scene.on_built_in(workspace.untouched_example)

    return workspace.memo(KEY, make)


def result_of(workspace: Workspace, values: Values, quick: bool = False) -> Recommendation:
    """The list that the scene shows for these values."""
    size, method, t = values["size"], values["method"], values["t"]
    # Only a cover is searched for, and so only a cover can be rougher while a slider is held.
    effort: Effort = "quick" if quick and (t is not None or method == "cover") else "normal"
    # The page asks again for the list that the scene has just drawn.
    return workspace.memo("latest list", lambda: Cache(1)).get(
        (size, method, t, effort),
        lambda: recommend_from(
            workspace.advice(),
            size,
            method=method,
            t=t,
            effort=effort,
            groups=workspace.choices.groups,
        ),
    )


def _settings(comparison: Comparison) -> list[Setting]:
    sizes = range(1, max(min(len(comparison.names), _MAX_STOPS), DEFAULT_SIZE) + 1)
    methods = {name: method.label for name, method in METHODS.items()}
    settings: list[Setting] = [
        Slider("size", "Models to try", sizes, default=DEFAULT_SIZE, clears=("t",), free=True),
        Slider(
            "t",
            "or tolerance t",
            t_stops(comparison),
            help="List as few models as stay within t of every model, on every benchmark. "
            f"{comparison.unit_sentence}",
            free=True,
        ),
        Choice("method", "Choose by", methods, help=_METHOD_HELP),
    ]
    if len(costs := comparison.cost_columns) > 1:
        options = {name: name for name in costs}
        shown = {"method": [_RECOMMENDED]}
        settings.append(Choice("cost", "Cost", options, default=costs[0], menu=True, when=shown))
    names = comparison.benchmarks
    if len(names) > 2:
        views = {"parallel": "all benchmarks", "scatter": "two benchmarks", "3d": "three, in 3D"}
        settings.append(Choice("view", "Picture", views, default="parallel", menu=True))
        for axis, default in zip("xyz", names, strict=False):
            when = {"view": ["3d"] if axis == "z" else ["scatter", "3d"]}
            options = {name: name for name in names}
            settings.append(
                Choice(axis, f"{axis} axis", options, default=default, menu=True, when=when)
            )
    return settings


def _draw(workspace: Workspace, pictures: TablePictures, values: Values, quick: bool) -> Frame:
    result = result_of(workspace, values, quick)
    axes = {"scatter": "xy", "3d": "xyz"}.get(values.get("view", ""), "")
    frame = list_frame(
        result,
        pictures=pictures,
        axes=[values[axis] for axis in axes],
        cost=values.get("cost"),
        with_bound=not quick or result.has_quick_bound,
    )
    follow: dict[str, float | str] = {"method": result.method}
    follow |= {"t": result.radius} if result.t is None else {"size": len(result.indices)}
    return replace(frame, follow=follow)
