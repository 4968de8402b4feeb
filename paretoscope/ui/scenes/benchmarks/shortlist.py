"""The scene of the models to try: its settings, and the list that they ask for."""

from dataclasses import replace
from functools import partial

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.recommend import recommend_from
from paretoscope.core.advice.shortlist import DEFAULT_SIZE, METHODS, Shortlist, choose
from paretoscope.core.caching import Cache
from paretoscope.core.pareto.dominance import Effort
from paretoscope.ui.frame import Frame
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.fronts import t_stops
from paretoscope.ui.scenes.common.table_figures import TablePictures
from paretoscope.ui.settings import Choice, Setting, Slider, Values
from paretoscope.ui.workspace import Workspace

from .list_frame import list_frame

KEY = "shortlist"
_RECOMMENDED = "portfolio"
_MAX_STOPS = 30
_METHOD_HELP = (
    "The greedy portfolio is the best guess for a new task. The cover has the smallest radius, "
    "which is the tightest promise about the table's own benchmarks."
)


def shortlist_scene(workspace: Workspace) -> Scene:
    def make() -> Scene:
        comparison = workspace.advice()
        draw = partial(_draw, workspace, TablePictures(comparison))
        return Scene(KEY, _settings(comparison), draw, answer_first=True)

    return workspace.memo(KEY, make)


def result_of(workspace: Workspace, values: Values, quick: bool = False) -> Shortlist:
    """The list that the scene shows for these values."""
    comparison, method = workspace.advice(), _method(values)
    if method == _RECOMMENDED and values["t"] is None:
        # The page asks again for the list that the scene has just drawn.
        latest = workspace.memo("recommendation", lambda: Cache(1))
        size, groups = values["size"], workspace.choices.groups
        return latest.get(size, lambda: recommend_from(comparison, size, groups=groups))
    effort: Effort = "quick" if quick else "normal"
    return choose(comparison, size=values["size"], t=values["t"], method=method, effort=effort)


def _method(values: Values) -> str:
    """A tolerance without a method asks for a cover."""
    return values["method"] or (_RECOMMENDED if values["t"] is None else "cover")


def _settings(comparison: Comparison) -> list[Setting]:
    sizes = range(1, max(min(len(comparison.names), _MAX_STOPS), DEFAULT_SIZE) + 1)
    others = [name for name in METHODS if name != _RECOMMENDED]
    methods = {name: METHODS[name].label for name in (_RECOMMENDED, *others)}
    settings: list[Setting] = [
        Slider("size", "Models to try", sizes, default=DEFAULT_SIZE, clears=("t",), free=True),
        Slider(
            "t",
            "or tolerance t",
            t_stops(comparison),
            help=comparison.unit_sentence,
            free=True,
            when={"method": others},
        ),
        Choice("method", "Choose by", methods, help=_METHOD_HELP, clears=("t",)),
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
        groups=workspace.choices.groups,
    )
    follow: dict[str, float | str] = {"method": _method(values)}
    follow |= {"t": result.radius} if result.t is None else {"size": len(result.indices)}
    return replace(frame, follow=follow)
