"""The controls of /explore, its list of pictures, and what its buttons do to the visitor's table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean

from paretoscope.core import InputError
from paretoscope.core.advice import describe
from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.exploring import MAX_MODELS, Explorations, find_model
from paretoscope.core.phrases import count, listed
from paretoscope.ui.choices import Choices
from paretoscope.ui.frame import Button, Frame
from paretoscope.ui.markup import plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.table_figures import t_stops
from paretoscope.ui.scenes.rates.scene import learning_settings
from paretoscope.ui.scenes.tradeoffs.scene import MODEL_NUMBER, RATIO_LIMIT
from paretoscope.ui.settings import Choice, Pick, Ranges, Search, Setting, Slider, Values, steps
from paretoscope.ui.workspace import Workspace

from . import (
    benchmarks,
    covers,
    density,
    front,
    mixture,
    model,
    monotonicity,
    samples,
    task,
    tradeoffs,
)
from .shown import Shown

KEY = "explore"
TABLE_SETTINGS = (
    "t",
    "K",
    "w",
    "on",
    "x",
    "y",
    "model",
    "ranges",
    "column",
    "better",
    "from",
    "ringed",
)
"""The settings that mean nothing in another table."""


@dataclass(frozen=True)
class View:
    label: str
    controls: str
    """The keys of the settings that it uses, with spaces between. The others are hidden."""
    draw: Callable[[Shown], Frame]
    prepare: Callable[[Shown], Iterator[float]] | None = None


_N_QUESTIONS = 6
_OPEN_END = 1e300
"""What assets/web/brush.js gives a range that is dragged past the worst end of its row."""
_PARTS = {
    "fit": ("Its mixture", task.task_frame),
    "violations": ("Violations", monotonicity.violations_frame),
    "modulus": ("Moduli", monotonicity.modulus_frame),
    "subsets": ("Against K", monotonicity.subsets_frame),
}
_PARTS_WITH_T = [None, "modulus", "subsets"]
"""The task's fit and its violations do not depend on t. The other questions have no part."""
_LEARNING = "n t_share K w on learners"
VIEWS = {
    "front": View("Who is on the front?", "t K w on x y model", front.front_frame),
    "mixture": View("Who wins a mixture?", "w on K model", mixture.mixture_frame),
    "model": View("Where does a model stand?", "model K", model.model_frame),
    "benchmarks": View("Which benchmarks matter?", "t K order", benchmarks.benchmarks_frame),
    "task": View(
        "Where is my task?",
        "part column better t K model",
        lambda shown: _PARTS[shown.values["part"]][1](shown),
    ),
    "samples": View("How many samples?", "t K w on goal", samples.samples_frame, samples.prepare),
    "list": View("The front, as a list", "t K model", front.list_frame),
    "tradeoffs": View("Proper trade-offs", "ratio ringed K x y", tradeoffs.tradeoffs_frame),
    "equal-size": View("Three covers of equal size", "t K x y", covers.side_by_side_frame),
    "equal-radius": View("Three covers of equal radius", "t K x y", covers.side_by_side_frame),
    "by-t": View("Cover sizes against t", "t K x y", covers.by_t_frame),
    "by-K": View("Cover sizes against K", "t K x y", covers.by_k_frame),
    "where": View("Where the covers sit", "t K", density.density_frame),
    "limit": View("Covers as t falls", "t K", density.density_frame),
    "rates-n": View(
        "All learners against n", f"{_LEARNING} targets goal", samples.rates_frame, samples.prepare
    ),
    "rates-w": View("All learners against w", _LEARNING, samples.rates_frame, samples.prepare),
    "rates-K": View("All learners against K", _LEARNING, samples.rates_frame, samples.prepare),
}


def explore_scene(workspace: Workspace) -> Scene:
    def make() -> Scene:
        settings = _settings(workspace, workspace.advice())
        scene = Scene(
            KEY, settings, partial(_draw, workspace), prepare=partial(_prepare, workspace)
        )
        return scene.on_built_in(workspace.untouched_example)

    return workspace.memo((KEY, workspace.testing), make)


def _settings(workspace: Workspace, table: Comparison) -> list[Setting]:
    names, stops = table.benchmarks, t_stops(table)
    columns = {name: name for name in (*names, *workspace.table.scores)}
    learning = learning_settings()
    settings: list[Setting] = [
        Choice("part", "Show", {key: label for key, (label, _) in _PARTS.items()}),
        task.task_choice(workspace),
        Choice("better", "Better is", {"higher": "higher", "lower": "lower"}, menu=True),
        Slider(
            "t",
            "Tolerance t",
            stops,
            default=stops[len(stops) // 5],
            free=True,
            help=f"How far a stand-in may be behind, on each benchmark. {table.unit_sentence}",
        ),
        Slider(
            "w",
            "Weight w",
            steps(0.0, 1.0, 0.01),
            clears=("targets",),
            help="The share of one benchmark in your task. The others share the rest.",
        ),
        Choice("on", "w is the share of", {name: name for name in names}, menu=True),
        Slider(
            "K",
            "Benchmarks K",
            range(1, len(names) + 1),
            default=len(names),
            help="How many benchmarks count. Those that add most to the front come first.",
        ),
        Choice(
            "order",
            "K takes first",
            {"most": "those that add most", "table": "the table's first"},
            default="most",
        ),
        Choice("x", "Across", columns, menu=True),
        Choice("y", "Up", columns, menu=True),
        Search("model", "Find a model", default="", clears=("ringed", "from")),
        replace(RATIO_LIMIT, key="ratio"),
        replace(MODEL_NUMBER, key="ringed", aside=False),
        learning["n"],
        replace(
            learning["t"], key="t_share", label="Tolerance t, as a share", help="0.01 is one point."
        ),
        replace(
            learning["goal"],
            label="Goal (0.01 is 1 point)",
            help="The loss that you would settle for: 0.01 is one point.",
        ),
        replace(learning["targets"], default="one"),
        learning["learners"],
    ]
    labels = {key: view.label for key, view in VIEWS.items()}
    return [
        Choice("view", "Question", labels, default="front", tabs=_N_QUESTIONS, clears=("part",)),
        *map(_shown_where_used, settings),
        Ranges("ranges", "Ranges of scores, marked in a figure", default=()),
        Pick("from", "The marked model on the front"),
    ]


def _shown_where_used(setting: Setting) -> Setting:
    using = [key for key, view in VIEWS.items() if setting.key in view.controls.split()]
    parts = {"part": _PARTS_WITH_T} if setting.key == "t" else {}
    return replace(setting, when={"view": using, **parts})


def _shown(workspace: Workspace, given: Values, quick: bool) -> Shown:
    """The models that these values ask for, and the values with what is unset filled in."""
    table = workspace.advice()
    explorations = workspace.memo("explorations", lambda: Explorations(table))
    exploration = explorations.on_first(
        given["K"], given["ranges"], in_table_order=given["order"] == "table"
    )
    names, values = exploration.everyone.benchmarks, dict(given)
    is_question = given["view"] in list(VIEWS)[:_N_QUESTIONS]
    # The lessons' pictures open on the first benchmarks, and the questions on a telling one.
    first = exploration.leaders_weakest if is_question else names[0]
    values["on"] = given["on"] if given["on"] in names else first
    values["x"] = given["x"] or first
    values["y"] = given["y"] or next((name for name in names if name != values["x"]), first)
    if given["w"] is None:
        values["w"] = exploration.share_of(values["on"])
    if given["view"] == "task":
        is_higher = task.task_scores(workspace, given["column"], given["better"]).higher_is_better
        values |= {"better": "higher" if is_higher else "lower", "part": given["part"] or "fit"}
    return Shown(workspace, explorations, exploration, values, t_stops(table), quick)


def _draw(workspace: Workspace, given: Values, quick: bool) -> Frame:
    shown, view = _shown(workspace, given, quick), VIEWS[given["view"]]
    frame = Frame()
    try:
        frame = view.draw(shown)
        frame = replace(frame, notes=[*frame.notes, *_notes(shown)])
        if given["model"] and "model" in view.controls.split() and shown.lit is None:
            find_model(shown.exploration.table, given["model"])  # It says why nothing is lit.
    except InputError as error:
        frame = replace(frame, warning=plain(error))
    filled_in = {key: value for key, value in shown.values.items() if value != given[key]}
    buttons = [*frame.buttons, *_buttons(workspace, given)]
    return replace(frame, follow={**filled_in, **frame.follow}, buttons=buttons)


def _buttons(workspace: Workspace, given: Values) -> Iterator[Button]:
    """The buttons that a question has even when it has no picture."""
    view, choices = given["view"], workspace.choices
    if view == "task":
        yield Button("Type my own scores", use="type")
    if view in ("mixture", "task") and choices.weights:
        yield Button("Back to equal weights", use="equal")
    if view == "benchmarks" and set(workspace.table.benchmarks) - set(choices.benchmarks):
        yield Button("Back to all benchmarks", use="all")
    if given["ranges"]:
        yield Button("Show all models", {"ranges": None})


def _notes(shown: Shown) -> Iterator[str]:
    """Which models and benchmarks the picture is about, where those are not all."""
    exploration, view = shown.exploration, shown.values["view"]
    table, n_chosen = exploration.table, int(exploration.is_chosen.sum())
    if n_chosen < len(table.names):
        marked = [one for one in shown.values["ranges"] if one[0] in table.benchmarks]
        ranges = listed([_range_words(*one) for one in marked])
        yield f"<b>Only {n_chosen:,} of {count(len(table.names), 'model')} count</b>: those with {ranges}."
    if exploration.is_thinned and view not in ("model", "task"):
        yield (
            f"<b>This uses the {MAX_MODELS:,} models that are best on average</b>, of "
            f"{n_chosen:,}, so the whole front may be larger."
        )
    if len(exploration.benchmarks) < len(table.benchmarks):
        *earlier, last = (plain(name, 24) for name in shown.first_benchmarks)
        yield f"This counts {len(earlier) + 1} of the {len(table.benchmarks):,} benchmarks."
        yield (
            f"The last to join is {last}, after {listed(earlier, limit=6)}."
            if earlier
            else f"It is {last}."
        )
    # The slider's t needs explaining wherever the picture counts in another unit.
    factor, _ = describe.amounts.loss_axis(table)
    has_t = "t" in VIEWS[view].controls.split() and shown.values["part"] in _PARTS_WITH_T
    if has_t and (table.scale != "raw" or factor != 1):
        yield plain(table.unit_sentence)
    if exploration.everyone.is_estimated.any():
        yield "A * marks a model with a missing score that was estimated."
    if table.left_out:
        yield f"Left out for missing scores: {count(len(table.left_out), 'model')}."


def _range_words(name: str, low: float, high: float) -> str:
    has_low, has_high = abs(low) < _OPEN_END, abs(high) < _OPEN_END
    if has_low and has_high:
        return f"{plain(name, 24)} from {low:g} to {high:g}"
    if has_low or has_high:
        return f"{plain(name, 24)} {f'at least {low:g}' if has_low else f'at most {high:g}'}"
    return f"{plain(name, 24)} off its scale"


def _prepare(workspace: Workspace, given: Values) -> Iterator[float]:
    if prepare := VIEWS[given["view"]].prepare:
        yield from prepare(_shown(workspace, given, quick=False))


def used(workspace: Workspace, given: Values, what: str) -> Workspace:
    """The table after a press of the button whose `use` is `what`, with a notice that says so."""
    shown, choices = _shown(workspace, given, quick=False), workspace.choices
    if what == "benchmarks":
        fewest = shown.exploration.subsets.fewest(shown.t)
        choices, now = _on_benchmarks(choices, benchmarks.subset_names(shown.comparison, fewest))
    elif what == "all":
        every = dict.fromkeys([*workspace.table.benchmarks, *choices.benchmarks])
        choices, now = _on_benchmarks(choices, list(every))
    elif what == "equal":
        choices, now = replace(choices, weights=()), "equal weights"
    else:
        shares = task.fitted(shown).weights if what == "task" else _mixture_shares(shown)
        weights = [(name, round(100 * shares.get(name, 0.0), 6)) for name in choices.benchmarks]
        choices, now = replace(choices, weights=tuple(weights)), "these weights"
    notice = f"This page, and the list and the plan under “Choose a model”, now use {now}."
    return replace(workspace.chosen(choices), notice=notice)


def _mixture_shares(shown: Shown) -> dict[str, float]:
    shares = shown.exploration.mixture(shown.values["on"], shown.values["w"])
    return dict(zip(shown.comparison.benchmarks, shares.tolist(), strict=True))


def _on_benchmarks(choices: Choices, names: list[str]) -> tuple[Choices, str]:
    """The choices with these benchmarks, and that in words, with any change to the weights."""
    words, old = count(len(names), "benchmark"), dict(choices.weights)
    kept = {name: old.get(name, 1.0) for name in names if name in choices.benchmarks}
    changed = replace(choices, benchmarks=tuple(names))
    if not old:
        return changed, words
    if not any(kept.values()):
        return replace(changed, weights=()), f"{words}, with equal weights, since yours were all 0"
    # The default weight of 1 would be next to nothing beside weights that sum to 100.
    mean = round(fmean(kept.values()), 6)
    if len(kept) < len(names):
        words += ". Those that return have the mean of your weights"
    return replace(changed, weights=tuple((name, kept.get(name, mean)) for name in names)), words
