"""The page /rates: its views and its controls. Each control is shown only in the views that use it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from paretoscope.core.examples import example_items
from paretoscope.core.pareto.targets import DEFAULT_C
from paretoscope.core.phrases import number
from paretoscope.ui.frame import Frame
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.fronts import front_settings, shape_of
from paretoscope.ui.settings import Choice, Setting, Several, Slider, Values, steps
from paretoscope.ui.workspace import Workspace

from .bound import draw_bound, prepare_bound
from .curves import draw_by_k, draw_by_n, draw_by_w, draw_floor, prepare_curves
from .fast import draw_fast, prepare_fast
from .finite import draw_finite, prepare_finite
from .learners import LEARNER_STYLES, T_STOPS, usable_stops
from .weights import draw_weights, prepare_weights

_MANTISSAS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8)
_N_STOPS = (*sorted({round(m * 10**power) for power in range(5) for m in _MANTISSAS}), 100_000)
_GOALS = (*(round(m / 10**power, 6) for power in (3, 2) for m in _MANTISSAS), 0.1)

_DEFAULT_W = 0.5


@dataclass(frozen=True)
class View:
    label: str
    controls: tuple[str, ...]
    """The keys of the settings that it uses. The others are hidden."""
    draw: Callable[[Values, bool], Frame]
    prepare: Callable[[Values], Iterator[float]]
    default_c: float = 0.0
    """The value of c until its slider is moved."""


_MIXTURE = ("n", "t", "w", "p", "K", "front")

VIEWS = {
    "samples": View(
        "against samples n",
        (*_MIXTURE, "targets", "c", "goal", "learners"),
        draw_by_n,
        prepare_curves,
    ),
    "w": View("against weight w", (*_MIXTURE, "learners"), draw_by_w, prepare_curves),
    "K": View("against benchmarks K", (*_MIXTURE, "learners"), draw_by_k, prepare_curves),
    "floor": View("the floor", (*_MIXTURE, "c"), draw_floor, prepare_curves, default_c=DEFAULT_C),
    "bound": View("the guarantee", (*_MIXTURE, "c"), draw_bound, prepare_bound),
    "fast": View("the fast rate", ("n", "t", "w", "K"), draw_fast, prepare_fast),
    "weights": View("exponential weights", _MIXTURE, draw_weights, prepare_weights),
    "finite": View("digit classifiers", ("n", "t", "columns", "task"), draw_finite, prepare_finite),
}


def rates_scene(workspace: Workspace) -> Scene:
    return Scene("rates", _page_settings(), _draw, prepare=_prepare)


def learning_settings() -> dict[str, Setting]:
    """The settings that the simulations on a table have too, by their keys."""
    settings: list[Setting] = [
        Slider(
            "t",
            "Tolerance t",
            T_STOPS,
            default=0.03,
            help="A larger tolerance gives a smaller cover. With many benchmarks, a small t is not on "
            "offer, because the sampled front is too coarse for it.",
        ),
        Slider(
            "n",
            "Samples n",
            _N_STOPS,
            default=20,
            help="How many examples of the target a learner sees.",
        ),
        Choice(
            "targets",
            "Targets",
            {"mean": "mean over w", "one": "this w only"},
            menu=True,
            help="One target can flatter a cover that happens to hold its best model. The mean is "
            "over ten targets, with w spread evenly from 0 to 1.",
        ),
        Slider(
            "goal", "Goal", _GOALS, default=0.02, help="The excess risk that you would settle for."
        ),
        Several(
            "learners",
            "Learners",
            {key: style.name for key, style in LEARNER_STYLES.items()},
            default=("pareto", "euclidean", "all"),
            colours={key: style.colour for key, style in LEARNER_STYLES.items()},
        ),
    ]
    return {setting.key: setting for setting in settings}


def _page_settings() -> list[Setting]:
    example, learning = example_items(), learning_settings()
    controls: list[Setting] = [
        learning["n"],
        learning["t"],
        Slider(
            "w",
            "Weight w",
            steps(0.0, 1.0, 0.01),
            clears=("targets",),
            help="The first benchmark's share of the target. The others share the rest equally. "
            "Moving this slider shows that one target.",
        ),
        learning["targets"],
        Slider(
            "c",
            "Off front c",
            steps(0.0, 8.0, 0.1),
            help="At 0 the target is a mixture of the benchmarks, and so is monotone. "
            "A larger c moves its best model behind the front.",
        ),
        learning["goal"],
        *front_settings(p=4.0),
        learning["learners"],
        Slider(
            "columns",
            "Benchmarks K",
            range(1, len(example.benchmarks) + 1),
            default=3,
            help="How many of the six digit benchmarks the front and the cover are built from.",
        ),
        Choice(
            "task",
            "New task",
            {name: name for name in example.targets},
            default="photo",
            menu=True,
            help="A kind of distorted digit that none of the benchmarks has.",
        ),
    ]
    labels = {key: view.label for key, view in VIEWS.items()}
    return [
        Choice("view", "View", labels, default="samples", menu=True, aside=True),
        *map(_shown_where_used, controls),
    ]


def _shown_where_used(setting: Setting) -> Setting:
    using = [key for key, view in VIEWS.items() if setting.key in view.controls]
    # No view lists the drawn front's points, which have no control to hide.
    if not using or len(using) == len(VIEWS):
        return setting
    return replace(setting, when={**setting.when, "view": using})


def _draw(given: Values, quick: bool) -> Frame:
    view = VIEWS[given["view"]]
    values = _values_for(view, given)
    frame = view.draw(values, quick)
    if values["t"] != given["t"]:
        raised = (
            f"With this many benchmarks, the smallest tolerance on offer is {number(values['t'])}."
        )
        frame = replace(frame, notes=[*frame.notes, raised])
    filled_in = {key: values[key] for key in ("c", "w", "targets") if given[key] is None}
    if values["t"] != given["t"]:
        filled_in["t"] = values["t"]
    return replace(frame, follow=filled_in, stops={"t": _t_stops(values)})


def _prepare(given: Values) -> Iterator[float]:
    view = VIEWS[given["view"]]
    yield from view.prepare(_values_for(view, given))


def _values_for(view: View, given: Values) -> Values:
    """The values that `view` works with: what is unset is filled in, and what cannot work replaced."""
    values = dict(given)
    if given["c"] is None or "c" not in view.controls:
        values["c"] = view.default_c
    if given["w"] is None:
        values["w"] = _DEFAULT_W
    if given["targets"] is None or "targets" not in view.controls:
        # A link that names w is about that one target.
        is_mean = given["w"] is None and "targets" in view.controls
        values["targets"] = "mean" if is_mean else "one"
    values["t"] = max(given["t"], _t_stops(values)[0])
    return values


def _t_stops(values: Values) -> tuple[float, ...]:
    if values["view"] == "fast":
        return usable_stops(shape_of({**values, "front": "quadratic"}))
    if values["view"] == "finite":
        return T_STOPS
    return usable_stops(shape_of(values))
