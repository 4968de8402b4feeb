"""How few models stand for a front: the Pareto cover, its naïve rivals, and how its size grows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from paretoscope.core import InputError
from paretoscope.core.pareto.cover import ComparedCover, Cover, CoverComparison
from paretoscope.core.pareto.dominance import Effort
from paretoscope.core.pareto.fronts import Shape, smooth
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Figure, Frame, Readout
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common import fronts
from paretoscope.ui.settings import Choice, Setting, Slider, Values
from paretoscope.ui.workspace import Workspace

from . import curves, pictures, words

KEY = "covers"
VIEWS = {
    "size": "equal size",
    "radius": "equal radius",
    "t": "by t",
    "K": "by K",
    "shape": "by shape",
}
_SIDE_BY_SIDE = ("size", "radius")
_RED = (
    coloured("Red", theme.ALERT)
    + " is left uncovered at this t; on a smooth front ✕ is the worst of it."
)


@dataclass(frozen=True)
class _Stage:
    """A front with its t-Pareto set, and how to draw any cover on it."""

    contest: CoverComparison
    t: float
    effort: Effort
    draw: Callable[[ComparedCover, str], Figure]
    notes: list[str]

    @property
    def cover(self) -> Cover:
        return self.contest.solver.cover(self.t, effort=self.effort)

    @property
    def size(self) -> int:
        return len(self.cover.indices)

    def pareto_picture(self) -> Figure:
        entry = self.contest.entry(self.cover, self.t)
        return self.draw(entry, words.title(entry))


def covers_scene(workspace: Workspace) -> Scene:
    tolerance = fronts.table_tolerance(workspace)
    settings: list[Setting] = [
        Slider("t", "Tolerance t", curves.T_STOPS, default=0.03, when={"front": fronts.SMOOTH}),
        tolerance,
        *fronts.front_settings(p=4.0),
        Choice("view", "Compare", VIEWS, default="size"),
        Choice(
            "picture",
            "Picture",
            {"triangle": "2D", "3d": "3D"},
            default="triangle",
            menu=True,
            when={"front": ["lp", "quadratic"], "K": [3]},
        ),
        *_axis_choices(workspace),
    ]
    return Scene(KEY, settings, partial(_draw, workspace, tolerance))


def _axis_choices(workspace: Workspace) -> list[Choice]:
    try:
        names = workspace.comparison().benchmarks
    except InputError:
        return []
    options, when = {name: name for name in names}, {"front": ["table"]}
    return [
        Choice(axis, f"{axis} axis", options, default=name, menu=True, when=when)
        for axis, name in zip("xy", names, strict=False)
        if len(names) > 2
    ]


def _draw(workspace: Workspace, tolerance: Slider, values: Values, quick: bool) -> Frame:
    # Beside a curve the cover gets the same short search as the curve's own points.
    is_smooth, view = values["front"] != "table", values["view"]
    effort: Effort = "quick" if quick or view not in _SIDE_BY_SIDE else "normal"
    stage = _smooth_stage(values, effort, quick) if is_smooth else _table(workspace, values, effort)
    if view in _SIDE_BY_SIDE:
        frame = _side_by_side(stage, view)
    elif is_smooth:
        draw = {"t": _by_t, "K": _by_k, "shape": _by_shape}[view]
        frame = draw(stage, fronts.shape_of(values), quick)
    else:
        frame = _table_growth(stage, workspace, tolerance, view)
    return replace(frame, follow={"t": stage.t}) if is_smooth and stage.t > values["t"] else frame


def _smooth_stage(values: Values, effort: Effort, quick: bool) -> _Stage:
    shape = fronts.shape_of(values)
    shown = [shape]
    if values["view"] == "shape":
        shown += [curves.hardest(shape.n_risks), *curves.bent(shape.n_risks)]
    t = smooth.whole_steps(shape, max(values["t"], curves.resolved_t(shown)), quick=quick)
    sample = smooth.sampled(shape, t, quick=quick)
    front, n_risks = sample.front, shape.n_risks

    def draw(entry: ComparedCover, title: str) -> Figure:
        if n_risks == 2:
            return pictures.on_curve(entry, front.risks, t, title, fronts.handles(values))
        if n_risks != 3:
            return pictures.projected(entry, front.risks, title)
        if values["picture"] == "3d":
            return pictures.on_surface(entry, shape, front.risks, title)
        return pictures.on_triangle(entry, front.coordinates, title)

    notes = []
    if t > values["t"]:
        notes.append(
            coloured(f"t is raised to {number(t)}, which the sample can resolve.", theme.INK)
        )
    if n_risks > 2:
        notes.append(
            f"Sizes and bounds are for {len(front.risks):,} points sampled from the front."
        )
    if n_risks > 3:
        notes.append(f"Two of the {n_risks} risks are drawn; all count.")
    return _Stage(sample.contest, t, effort, draw, notes)


def _table(workspace: Workspace, values: Values, effort: Effort) -> _Stage:
    comparison, t = fronts.modest_table(workspace), values["table_t"]
    names = comparison.benchmarks
    axes = [names.index(values[axis]) for axis in "xy"] if len(names) > 2 else range(len(names))
    notes = [f"{plain(workspace.name, 60)}: {plain(comparison.unit_sentence)}"]
    if len(names) > 2:
        notes.append(f"Two of the {len(names)} benchmarks are drawn; all count.")
    if comparison.left_out:
        notes.append(f"Left out for missing scores: {count(len(comparison.left_out), 'model')}.")
    return _Stage(
        workspace.memo("contest", lambda: CoverComparison(comparison.solver)),
        t,
        effort,
        lambda entry, title: pictures.on_table(entry, comparison, list(axes), t, title),
        notes,
    )


def _side_by_side(stage: _Stage, view: str) -> Frame:
    contest, t = stage.contest, stage.t
    if view == "size":
        entries = contest.at_equal_size(stage.cover, t, effort=stage.effort)
        headline = words.equal_size_headline(entries, t)
        n_points = len(contest.solver.distinct)
        readouts = [words.radius_readout(entry, stage.size, n_points) for entry in entries]
    else:
        entries = contest.at_equal_radius(stage.cover, t)
        headline = words.equal_radius_headline(entries, t)
        readouts = [words.size_readout(entry) for entry in entries[1:]]
    if contest.solver.risks.shape[1] == 1:
        headline = "One benchmark has no trade-offs: every cover is the one best model, at any t."
    return Frame(
        {entry.kind: stage.draw(entry, words.title(entry)) for entry in entries},
        headline=headline,
        readouts=[words.pareto_size(stage.cover, t), *readouts],
        notes=[" ".join([_RED, *stage.notes])],
    )


def _beside(stage: _Stage, curve: Figure, headline: str, *readouts: Readout) -> Frame:
    return Frame(
        {"pareto": stage.pareto_picture(), "curve": curve},
        headline=headline,
        readouts=[words.pareto_size(stage.cover, stage.t), *readouts],
        notes=[" ".join(stage.notes)] if stage.notes else [],
        columns=(1, 1.9),
    )


def _with_naive_sizes(stage: _Stage, curve: Figure, *more: Readout) -> Frame:
    entries = stage.contest.at_equal_radius(stage.cover, stage.t)
    headline = words.equal_radius_headline(entries, stage.t)
    return _beside(stage, curve, headline, *map(words.size_readout, entries[1:]), *more)


def _by_t(stage: _Stage, shape: Shape, quick: bool) -> Frame:
    curve = curves.against_t(shape, stage.contest, stage.t, stage.size, quick)
    return _with_naive_sizes(stage, curve, words.prediction(shape, stage.t))


def _by_k(stage: _Stage, shape: Shape, quick: bool) -> Frame:
    t, size = stage.t, coloured(count(stage.size, "model"), theme.COVER)
    rate = number(t ** (1 - shape.n_risks))
    frame = _beside(
        stage,
        curves.against_k(shape, t, stage.size, quick),
        f"More benchmarks bring more trade-offs to cover. At t = {number(t)}, K = {shape.n_risks} "
        f"needs {size}, where a rate that ignores the shape gives {rate}.",
        words.prediction(shape, t),
        Readout("The rate (1/t)<sup>K−1</sup>", rate, "not a bound", theme.MUTED),
    )
    return replace(frame, notes=[" ".join([*stage.notes, words.late_limit()])])


def _by_shape(stage: _Stage, shape: Shape, quick: bool) -> Frame:
    t, hardest = stage.t, curves.hardest(shape.n_risks)
    most = stage.size
    if shape != hardest:
        most = int(smooth.size_curve(hardest, [t], quick=quick).sizes[0])
    headline = words.shape_headline(shape, stage.size, most, t)
    curve = curves.against_shape(shape, t, stage.size, quick)
    frame = _beside(stage, curve, headline, words.prediction(shape, t))
    return replace(
        frame,
        panels={**frame.panels, "constants": curves.constants()},
        notes=[" ".join([*stage.notes, words.peak_limit(), words.late_limit()])],
        columns=(1, 1.2, 1.1),
    )


def _table_growth(stage: _Stage, workspace: Workspace, tolerance: Slider, view: str) -> Frame:
    comparison = workspace.comparison()
    if view == "K":
        solvers = workspace.memo("leading", lambda: curves.leading_solvers(comparison))
        n_front = len(comparison.solver.distinct)
        return _beside(
            stage,
            curves.table_against_k(comparison, solvers, stage.t),
            f"On {count(len(comparison.benchmarks), 'benchmark')} the front holds "
            f"{coloured(count(n_front, 'model'), theme.FRONT)}; at t = {number(stage.t)} a Pareto "
            f"cover needs {coloured(f'{stage.size:,}', theme.COVER)}.",
        )
    stops = tolerance.stops
    curve = workspace.memo("sizes", lambda: curves.table_against_t(stage.contest, stops))
    frame = _with_naive_sizes(stage, curves.marked(curve, max(stage.t, stops[1]), stage.size))
    if view == "t":
        return frame
    return replace(
        frame,
        headline="A table has only the shape it has, so here are its sizes against t. "
        "Choose the ℓp curve to bend a front.",
    )
