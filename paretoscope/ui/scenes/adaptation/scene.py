"""The page /adaptation: its controls, and its views of the estimators' simulated curves."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from paretoscope.core.invariance.candidates import COLLECTIONS, subset_name
from paretoscope.core.invariance.estimators import ESTIMATORS
from paretoscope.core.invariance.experiment import (
    DETECTION_LEVEL,
    Curves,
    detection_point,
    highest_peak,
    peak,
)
from paretoscope.core.phrases import count
from paretoscope.ui import theme
from paretoscope.ui.frame import Figure, Frame, Readout
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Choice, Several, Slider, Values, steps
from paretoscope.ui.workspace import Workspace

from .curves import (
    CAUTIOUS,
    RECONSTRUCTION,
    RED_AREA,
    SAMPLE_SIZES,
    SHIFTS,
    TWO_STAGE,
    coloured_name,
    detection_figure,
    endings_figure,
    excess_figure,
    excess_text,
    experiment,
    hump_figure,
    name_of,
    style_of,
    times,
)
from .single_run import N_STEPS, run_frame

N_STOPS = (24, 27, 30, 35, 40, 50, 60, 70, 85, 100, 120, 150, 200, 250, 300, 400, 500, 700, 1000)

_SMALL_N, _LARGE_N = 30, 400
"""The sizes that are shown on either side of the slider's n."""
_FIXED_METHODS = {
    "never": ("cautious", "two_stage", "shrinkage", "target_only", "erm"),
    "trends": ("cautious", "two_stage", "shrinkage", "target_only"),
    "detection": (),
}
"""The estimators of the views in which the user does not choose them."""

_BANDS = "A shaded band holds the middle half of the runs."

_MAX_READOUTS = 4


def adaptation_scene(workspace: Workspace) -> Scene:
    """The page's scene. All its data is simulated, so it makes no use of the `workspace`."""
    view_labels = {key: label for key, (label, _) in VIEWS.items()}
    settings = [
        Choice("view", "View", view_labels, default="shift", menu=True, aside=True),
        Slider(
            "s",
            "Shift s",
            steps(0.0, SHIFTS[-1], 0.1),
            default=3.0,
            help="How much the target differs from the source. "
            "The noise in feature 4 has variance 1 + s² there.",
        ),
        Slider("n", "Samples n", N_STOPS, default=100),
        Slider("step", "Step", steps(1, N_STEPS, 1), default=3, when={"view": ["run"]}),
        Slider(
            "run",
            "Run",
            steps(1, 50, 1),
            default=1,
            help="Each run draws new samples from the same target.",
            when={"view": ["run"]},
        ),
        Choice(
            "collection",
            "Collection",
            {key: each.label for key, each in COLLECTIONS.items()},
            default="all",
            menu=True,
            help="The subsets of features on which the candidates are fitted. ICP, invariant "
            "causal prediction, keeps those that look invariant across three sources.",
            when={"view": [view for view in VIEWS if view != "never"]},
        ),
        Choice(
            "scale",
            "Excess risk",
            {"ratio": "÷ target only", "absolute": "absolute"},
            default="ratio",
            when={"view": ("shift", "collections")},
        ),
        Several(
            "estimators",
            "Estimators",
            {key: name_of(key) for key in ("cautious", *ESTIMATORS)},
            default=("cautious", "two_stage", "shrinkage", "target_only", "oracle"),
            help="The headline is about the first one that is ticked, other than target only.",
            colours={key: style_of(key).colour for key in ESTIMATORS},
            when={"view": ("shift", "collections", "samples")},
        ),
    ]
    return Scene("adaptation", settings, _draw, prepare=_prepare)


def _draw(values: Values, quick: bool) -> Frame:
    _, draw = VIEWS[values["view"]]
    return draw(values, quick)


def _prepare(values: Values) -> Iterator[float]:
    if values["view"] != "run":
        yield from _Simulations(values).prepare()


class _Simulations:
    """The simulations behind one view. With `quick`, those not yet cached use fewer runs."""

    def __init__(self, values: Values) -> None:
        view, self.n, self.shift = values["view"], values["n"], values["s"]
        self.collection = "none_good" if view == "never" else values["collection"]
        self.methods = _FIXED_METHODS.get(view, tuple(values["estimators"]))
        self.rivals = tuple(method for method in self.methods if method != "target_only")
        # The estimator that the headline is about, if any rival is on show.
        self.lead = next(iter(self.rivals), None)
        self.sweeps = _sweeps(view, self.collection, self.n)
        self._has_curves_against_n = view in ("samples", "never")

    def against_shift(self, quick: bool) -> list[Curves]:
        """The curves of each sweep."""
        return [
            experiment(kind).against_shift(n, SHIFTS, self.methods, quick=quick)
            for kind, n in self.sweeps
        ]

    def by_n(self, curves: list[Curves]) -> dict[int, Curves]:
        """The result of `against_shift`, under the n of each sweep."""
        return {n: each for (_, n), each in zip(self.sweeps, curves, strict=True)}

    def against_n(self, quick: bool) -> Curves:
        chosen = experiment(self.collection)
        return chosen.against_n(SAMPLE_SIZES, self.shift, self.methods, quick=quick)

    def at_sliders(self, kind: str | None = None, *, quick: bool = False) -> Curves:
        """The single point that the sliders are on, in the chosen collection or in `kind`."""
        chosen = experiment(kind or self.collection)
        return chosen.against_shift(self.n, [self.shift], self.methods, quick=quick)

    def prepare(self) -> Iterator[float]:
        """Simulate the curves in full, and yield the share done after each short step."""
        # A sweep is done in three parts, so that the work can be dropped soon after a slider moves.
        jobs = [(kind, n, SHIFTS[start::3]) for kind, n in self.sweeps for start in range(3)]
        if self._has_curves_against_n:
            jobs += [(self.collection, n, (self.shift,)) for n in SAMPLE_SIZES]
        for done, (kind, n, shifts) in enumerate(jobs, start=1):
            experiment(kind).against_shift(n, shifts, self.methods)
            yield done / len(jobs)


def _sweeps(view: str, kind: str, n: int) -> list[tuple[str, int]]:
    """The collection and the n of each set of curves against the shift that a view shows."""
    if view == "samples":
        return []
    if view == "never":
        return [(kind, n)]
    if view == "collections":
        others = [other for other in ("all", "invariant", "none_good") if other != kind]
        return [(each, n) for each in (kind, *others[-2:])]
    return [(kind, _SMALL_N), (kind, n), (kind, _LARGE_N)]


def _three_sizes(values: Values, quick: bool) -> Frame:
    """Excess risk against the shift, for few samples, the chosen number, and many."""
    runs, as_ratio = _Simulations(values), values["scale"] == "ratio"
    curves = runs.against_shift(quick)
    by_n = runs.by_n(curves)
    titles = (
        f"Few samples: n = {_SMALL_N}",
        f"Your choice: n = {runs.n:,}",
        f"Many samples: n = {_LARGE_N}",
    )
    headline = _point_headline(runs, runs.at_sliders())
    if runs.lead:
        headline += f" {_hardest_shift(curves[1], runs.lead)}"
    return Frame(
        _side_by_side(runs, titles, curves, as_ratio),
        headline=headline,
        readouts=_worst_ratios(by_n, runs.rivals),
        notes=[_simulation_note(curves, RED_AREA if as_ratio else "")],
    )


def _three_collections(values: Values, quick: bool) -> Frame:
    """Excess risk against the shift, for the chosen collection and two others."""
    runs, as_ratio = _Simulations(values), values["scale"] == "ratio"
    curves = runs.against_shift(quick)
    titles, excesses = [], []
    for kind, _ in runs.sweeps:
        name = COLLECTIONS[kind].label
        size = count(len(experiment(kind).subsets), "candidate")
        titles.append(f"“{name}”: {size}")
        if runs.lead:
            point = runs.at_sliders(kind, quick=quick)
            excesses.append(_excess_readout(point, runs.lead, f"Excess risk with “{name}”"))
    if runs.lead:
        left, middle, right = (times(peak(each, runs.lead).ratio) for each in curves)
        headline = (
            f"With n = {runs.n:,}, {coloured_name(runs.lead)} has up to <b>{left}</b>, "
            f"<b>{middle}</b> and <b>{right}</b> the excess risk of target only, from left to right."
        )
    else:
        headline = _point_headline(runs, runs.at_sliders(quick=quick))
    return Frame(
        _side_by_side(runs, titles, curves, as_ratio),
        headline=headline,
        readouts=excesses,
        notes=[_simulation_note(curves, RED_AREA if as_ratio else "")],
    )


def _side_by_side(
    runs: _Simulations, titles: Sequence[str], curves: Sequence[Curves], as_ratio: bool
) -> dict[str, Figure]:
    return {
        panel: excess_figure(
            title,
            each,
            runs.methods,
            slider=runs.shift,
            as_ratio=as_ratio,
            name_curves=panel == "left",
            mark_peak_of=runs.lead if as_ratio else None,
        )
        for panel, title, each in zip(("left", "middle", "right"), titles, curves, strict=True)
    }


def _against_n(values: Values, quick: bool) -> Frame:
    """Excess risk and the detection rate against n, at the chosen shift."""
    runs = _Simulations(values)
    curves, point = runs.against_n(quick), runs.at_sliders()
    title = f"Excess risk as n grows, at s = {runs.shift:g}"
    panels = {"excess": excess_figure(title, curves, runs.methods, slider=runs.n, as_ratio=False)}
    # The cautious estimator keeps the candidates that two-stage keeps, so they detect alike.
    if guarded := [name_of(key) for key in runs.methods if key in ("cautious", "two_stage")]:
        panels["detection"] = detection_figure(
            "How often the shift is detected", {guarded[0]: curves}, slider=runs.n, bold=guarded[0]
        )
    shown = runs.methods[:_MAX_READOUTS]
    return Frame(
        panels,
        headline=_point_headline(runs, point),
        readouts=[_excess_readout(point, method) for method in shown],
        notes=[_simulation_note([curves], _BANDS)],
        columns=(2, 1)[: len(panels)],
    )


def _three_trends(values: Values, quick: bool) -> Frame:
    """A figure for each of the trends that the talk reports."""
    runs = _Simulations(values)
    curves = runs.against_shift(quick)
    by_n = runs.by_n(curves)
    at_chosen_n = curves[1]
    worst = times(peak(at_chosen_n, "two_stage").ratio)
    return Frame(
        {
            "worse": excess_figure(
                f"1. Does it ever lose? n = {runs.n:,}",
                at_chosen_n,
                runs.methods,
                slider=runs.shift,
            ),
            "hump": hump_figure("2. Which shift is hardest?", by_n, slider=runs.shift, bold=runs.n),
            "detection": _detection_rates("3. When is a shift detected?", runs, by_n),
        },
        headline=f"With n = {runs.n:,}, {TWO_STAGE} has up to <b>{worst}</b> the excess risk of "
        f"target only. {_hardest_shift(at_chosen_n, 'two_stage')}",
        readouts=_worst_ratios(by_n, runs.rivals),
        notes=[_simulation_note(curves, "Other values of n can give a worse result.")],
    )


def _detection(values: Values, quick: bool) -> Frame:
    """How often the two-stage estimator detects the shift, and how its runs end."""
    runs = _Simulations(values)
    curves = runs.against_shift(quick)
    by_n = runs.by_n(curves)
    meaning = (
        "A run detects the shift if its result uses no shifted candidate. "
        "An invariant candidate can still be a poor one."
    )
    return Frame(
        {
            "detection": _detection_rates("Detection rate", runs, by_n),
            "endings": endings_figure(
                f"What the result uses, n = {runs.n:,}", curves[1], slider=runs.shift
            ),
        },
        headline=_detection_headline(by_n),
        readouts=_ending_readouts(runs.at_sliders(), runs.n),
        notes=[_simulation_note(curves, meaning)],
    )


def _detection_rates(title: str, runs: _Simulations, curves_by_n: Mapping[int, Curves]) -> Figure:
    names = {n: f"n = {n:,}" for n in curves_by_n} | {runs.n: "your n"}
    curves_by_name = {names[n]: curves_by_n[n] for n in sorted(curves_by_n)}
    return detection_figure(title, curves_by_name, slider=runs.shift, bold=names[runs.n])


def _never_worse(values: Values, quick: bool) -> Frame:
    """What "never worse than target only" does and does not promise, with no good candidate."""
    runs = _Simulations(values)
    [by_shift] = runs.against_shift(quick)
    by_size = runs.against_n(quick)
    two_stage = times(peak(by_shift, "two_stage").ratio)
    cautious = times(peak(by_shift, "cautious").ratio)
    members = ", ".join(map(subset_name, experiment(runs.collection).subsets))
    title = f"As the shift grows, with n = {runs.n:,}"
    factor = excess_figure(
        title, by_shift, runs.methods, slider=runs.shift, mark_peak_of="two_stage"
    )
    title = f"As n grows, at s = {runs.shift:g}"
    rate = excess_figure(title, by_size, runs.methods, slider=runs.n, as_ratio=False)
    return Frame(
        {"factor": factor, "rate": rate},
        headline=f"With poor candidates and n = {runs.n:,}, {TWO_STAGE} has up to "
        f"<b>{two_stage}</b> the excess risk of target only. For {CAUTIOUS} it is up to "
        f"<b>{cautious}</b>.",
        readouts=_worst_ratios({runs.n: by_shift}, runs.rivals),
        notes=[_simulation_note([by_shift, by_size], f"The candidates are {members}.", _BANDS)],
    )


def _simulation_note(all_curves: Iterable[Curves], *further_sentences: str) -> str:
    """The note under the figures, which says how many runs are behind them."""
    runs = min(curves.repetitions for curves in all_curves)
    sentences = [f"Each point is a mean of {runs} simulated runs.", *further_sentences]
    return " ".join([*filter(None, sentences), RECONSTRUCTION])


def _point_headline(runs: _Simulations, point: Curves) -> str:
    """How the lead compares with target-only at the sliders' `point`, or what to tick."""
    where = f"At s = {runs.shift:g} and n = {runs.n:,}"
    if runs.lead:
        name, ratio = coloured_name(runs.lead), times(point.ratio(runs.lead)[0])
        return f"{where}, {name} has <b>{ratio}</b> the excess risk of target only."
    if runs.methods:
        excess = excess_text(point.mean("target_only")[0])
        return f"{where}, target only has an excess risk of <b>{excess}</b>. Tick a rival for it."
    return "Tick an estimator to see its curve."


def _hardest_shift(curves: Curves, method: str) -> str:
    """At which shift `method` does worst against target-only."""
    top = peak(curves, method)
    if top.is_hump:
        return f"A moderate shift, s = {top.x:g}, is the hardest for it."
    if top.rises:
        return f"Of the shifts shown, s = {top.x:g} is the hardest for it."
    return "At this n, a shift hardly makes it do worse."


def _detection_headline(curves_by_n: Mapping[int, Curves]) -> str:
    """The shift from which the two-stage estimator detects it, for each n."""
    points = {n: detection_point(curves_by_n[n]) for n in sorted(curves_by_n)}
    runs = f"in at least {DETECTION_LEVEL:.0%} of runs"
    if all(point == 0 for point in points.values()):
        return f"At every shift shown, {TWO_STAGE} avoids the shifted candidates {runs}."
    parts = [
        f"<b>s = {point:.1f}</b> with n = {n:,}" for n, point in points.items() if point is not None
    ]
    if not parts:
        return f"Even at the largest shift shown, {TWO_STAGE} does not detect it {runs}."
    text = f"The {TWO_STAGE} estimator detects the shift {runs} from {', from '.join(parts)}."
    if missed := [f"{n:,}" for n, point in points.items() if point is None]:
        text += f" With n = {' or '.join(missed)}, even the largest shift shown is too small."
    return text


def _excess_readout(point: Curves, method: str, label: str = "") -> Readout:
    """One estimator's excess risk at the sliders' point."""
    detail = f"at s = {point.x[0]:g}"
    if method != "target_only":
        detail = f"{times(point.ratio(method)[0])} that of target only, {detail}"
    return Readout(
        label or f"Excess risk of {name_of(method)}",
        excess_text(point.mean(method)[0]),
        detail,
        style_of(method).colour,
    )


def _worst_ratios(curves_by_n: Mapping[int, Curves], methods: Sequence[str]) -> list[Readout]:
    """The largest ratio to target-only on any of the curves, for the first few of `methods`."""
    peaks = {method: highest_peak(curves_by_n, method) for method in methods[:_MAX_READOUTS]}
    return [
        Readout(
            f"Worst shown: {name_of(method)}",
            times(top.ratio),
            f"target only, at s = {top.x:g} and n = {n:,}",
            style_of(method).colour,
        )
        for method, (n, top) in peaks.items()
    ]


def _ending_readouts(point: Curves, n: int) -> list[Readout]:
    """How often the two-stage estimator ends in each of its three ways."""
    outcome = point.outcomes["two_stage"][0]
    detail = f"of runs, at s = {point.x[0]:g} and n = {n:,}"
    return [
        Readout(label, f"{share:.0%}", detail, colour)
        for label, share, colour in (
            ("Uses only invariant candidates", outcome.invariant_share, theme.INVARIANT),
            ("Falls back to target only", outcome.fallback_share, theme.INK),
            ("Uses a shifted candidate", outcome.shifted_share, theme.MUTED),
        )
    ]


# Each view's label, and the function that draws it.
VIEWS = {
    "shift": ("three sample sizes", _three_sizes),
    "collections": ("three collections", _three_collections),
    "samples": ("as n grows", _against_n),
    "trends": ("the three trends", _three_trends),
    "detection": ("detection rate", _detection),
    "run": ("one run, step by step", run_frame),
    "never": ("with poor candidates", _never_worse),
}
