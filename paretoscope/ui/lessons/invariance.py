"""The lesson on invariant subsets and their margins."""

from dataclasses import replace
from typing import Any

import numpy as np

from paretoscope.core.invariance.candidates import collection, subset_name
from paretoscope.core.invariance.margins import (
    MarginStructure,
    margin_structure,
    measured_margins,
    risk_curves,
)
from paretoscope.core.invariance.models import PRESETS, RESPONSE, default_scm, is_invariant
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Trace
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.invariance.graph import GALLERY, gallery_figure, sketch_figure
from paretoscope.ui.scenes.invariance.margins import (
    MARKS,
    axis_with_names,
    colour_of,
    curves_trace,
    end_label,
)
from paretoscope.ui.scenes.invariance.scenario import subset_text
from paretoscope.ui.settings import Choice, Slider, Values, steps
from paretoscope.ui.study import Exercise, Finding, Lesson, Term, compared, lesson_step

_SCM = default_scm()
_SHIFTED_FEATURE = _SCM.features.index(_SCM.shifts[0].node)
_SOURCE_X, _SOURCE_Y = _SCM.sample(400, 0.0, np.random.default_rng(0))
_N_TARGET = 30
_COLUMNS = (1, 1.5)
_SHIFTS = steps(0.0, 6.0, 0.2)
_PAIR = ((0, 1, 2), (0, 1, 2, 3))
_CEILING = 4.6
_STARTING_SHIFT = 4.0
_MILD_SHIFT = 2.0
_TRIES = 100
_NS = (10, 12, 15, 17, 20, 25, 30, 35, 40, 50, 60, 70, 85, 100, 120, 150, 200, 250, 300, 400, 500)
_CANDIDATES = ((0, 1, 2), (0, 1), (0, 1, 2, 3), (0, 1, 3))
_STEADY, _BROKEN = 1, 2
"""The places of the two candidates that the exercise compares: one invariant, and one not."""
_NAMES = [subset_name(subset) for subset in _CANDIDATES]
_INVARIANT = np.array([is_invariant(_SCM, subset) for subset in _CANDIDATES])
_OPTIONS = dict(zip(map(subset_text, _CANDIDATES), _NAMES, strict=True))
_HALF_BAR = 0.32
_MEASURED_SPAN = (-0.5, 1.0)
_SHIFT_SLIDER = Slider("s", "Shift s", _SHIFTS, default=_STARTING_SHIFT)
_FEATURES = {name: name for name in ("X1", "X2", "X3", "X4")}
_KINDS = {model: PRESETS[model].label for model in GALLERY}


@lesson_step(
    "features",
    "Part II: a source and a target",
    """
    Part II has no benchmarks. You have plenty of data from a [source], such as one
    hospital, and a few samples from your target, such as another.

    The task is to predict a number Y, such as an illness's severity, from four [features], such
    as blood values. Risk is now the [mean squared error]: the average of (prediction − Y)².

    Choose each feature in turn. Effects help to predict Y, just as causes do.
    """,
    [Choice("feature", "Feature", _FEATURES, default="X1")],
    source="both",
    credit="The setting is that of the talk's second part. This graph and its numbers are ours.",
)
def one_feature(values: Values) -> Frame:
    name = values["feature"]
    index = _SCM.features.index(name)
    slope = _SCM.source_fits([(index,)])[0, index]
    without, alone = margin_structure(_SCM, [(), (index,)], 0.0).risks
    traces = [
        _source_dots(index),
        plot.line([-3.5, 3.5], [-3.5 * slope, 3.5 * slope], theme.INK),
    ]
    labels = [Label(3.5, 3.5 * slope, "the prediction", side="above")]
    role = "a cause" if name in _SCM.parents(RESPONSE) else "an effect"
    return Frame(
        {
            "data": _cloud("Samples from the source", traces, name, 5, labels),
            "graph": sketch_figure(replace(_SCM, shifts=()), (name,)),
        },
        grid=["graph data"],
        headline=f"<b>{name}</b> is {role} of Y. Predicting from it lowers the risk from "
        f"{without:.1f}, with no feature, to <b>{alone:.1f}</b>.",
        columns=_COLUMNS,
    )


def _source_dots(index: int, name: str = "") -> Trace:
    return plot.points(_SOURCE_X[:, index], _SOURCE_Y, theme.BEATEN, name=name, size=5)


def _cloud(
    title: str, traces: list[Trace], feature: str, reach: float, labels: list[Label]
) -> Figure:
    layout = plot.plane(plot.axis(f"feature {feature}", (-reach, reach)), plot.axis("Y", (-6, 6)))
    return Figure(title, traces, layout, labels=labels)


@lesson_step(
    "shift",
    "In the target, something has shifted",
    f"""
    In the {coloured("target", theme.TARGET)}, {coloured("X4", theme.SHIFTED)} is measured with
    more noise, as if by a worse instrument. The [shift] s says how large this change is. The
    {coloured("orange variables", theme.INVARIANT)} follow the same rules as before.

    Drag s from 0 upward. The target's samples scatter sideways, so X4 says less and less
    about Y.
    """,
    [_SHIFT_SLIDER],
    source="both",
    credit="Drawing a shift in a graph, in orange and grey, follows the talk. The example is ours.",
)
def shifted_samples(values: Values) -> Frame:
    s = values["s"]
    x, y = _SCM.sample(_N_TARGET, s, np.random.default_rng(1))
    traces = [
        _source_dots(_SHIFTED_FEATURE, "source"),
        plot.stars(x[:, _SHIFTED_FEATURE], y, name="target", size=12),
    ]
    target = coloured("target", theme.TARGET)
    headline = f"With no shift, the {target} follows the same rules as the source."
    if s:
        headline = f"In the {target}, X4 spreads <b>{_spread(s) / _spread(0):.2f} times</b> as "
        headline += "widely as in the source."
    return Frame(
        # A phone stacks the panels in this order, so the one that moves comes first.
        {"data": _cloud("Samples from both", traces, "X4", 16, []), "graph": sketch_figure(_SCM)},
        grid=["graph data"],
        headline=headline,
        columns=_COLUMNS,
    )


def _spread(s: float) -> float:
    return float(_SCM.deviations(s)[_SHIFTED_FEATURE])


@lesson_step(
    "invariant",
    "Some subsets survive the shift",
    f"""
    Train a model on the source with a subset of the features: {{1,2,3}} uses X1, X2 and X3. The
    subset is [{coloured("invariant", theme.INVARIANT)}](invariant) if, given those features,
    Y has the same distribution in source and target. Its risk then stays flat.

    Drag s to 0 and back. Using {coloured("all four", theme.SHIFTED)} wins narrowly at first.
    But that model keeps trusting X4, so its risk climbs.
    """,
    [_SHIFT_SLIDER],
    source="both",
    credit="The definition of an invariant subset is the talk's. The example is ours.",
)
def two_subsets(values: Values) -> Frame:
    scm, s = default_scm(), values["s"]
    curves, now = risk_curves(scm, _PAIR, _SHIFTS).risks, margin_structure(scm, _PAIR, s).risks
    traces, labels, names = [], [], []
    for subset, curve, risk in zip(_PAIR, curves, now, strict=True):
        invariant = is_invariant(scm, subset)
        colour, symbol = MARKS[invariant]
        traces += [
            plot.line(
                _SHIFTS, curve, colour, name="invariant" if invariant else "not invariant", width=3
            ),
            plot.points([s], [risk], colour, size=13, symbol=symbol),
        ]
        labels.append(end_label(_SHIFTS, curve, _CEILING, subset_name(subset), colour))
        names.append(coloured(subset_name(subset), colour))
    layout = plot.plane(axis_with_names(_SHIFTS[-1]), plot.axis("risk in the target", (0.6, 1.8)))
    return Frame(
        {
            "risks": Figure("Two models, trained on the source", traces, layout, labels=labels),
            "graph": sketch_figure(scm),
        },
        grid=["graph risks"],
        headline=f"In the target, {names[0]} has a risk of <b>{now[0]:.2f}</b>, and {names[1]} has "
        f"<b>{now[1]:.2f}</b>.",
        columns=(1, 1.5),
    )


def _invariant_subsets(values: Values) -> Finding:
    scm = PRESETS[values["model"]].scm
    subsets = collection(scm, "all")
    found = sum(is_invariant(scm, subset) for subset in subsets)
    return Finding(
        {0: "none", len(subsets): "all"}.get(found, "some"),
        f"{found} of the {len(subsets)} subsets are invariant.",
    )


@lesson_step(
    "kinds",
    "There are many kinds of shift",
    f"""
    Where the shift enters the graph decides which subsets are
    [{coloured("invariant", theme.INVARIANT)}](invariant). Choose a kind of shift, and look for
    flat curves.
    """,
    [Choice("model", "Kind of shift", _KINDS, default="default", menu=True)],
    source="both",
    credit="That graphs describe many kinds of shift is the talk's point. These six are ours.",
    wide=True,
    exercise=Exercise(
        "In a concept shift, X1 acts more strongly on Y. Which subsets are invariant?",
        {"all": "All of them", "some": "Those without X1", "none": "None"},
        {"model": "response"},
        _invariant_subsets,
        "There the rule for Y itself changes. Leaving X1 out does not help: its effect then "
        "counts as noise, and that noise grows.",
    ),
)
def kinds(values: Values) -> Frame:
    preset = PRESETS[values["model"]]
    subsets = collection(preset.scm, "all")
    risks = risk_curves(preset.scm, subsets, _SHIFTS).risks
    invariant = np.array([is_invariant(preset.scm, subset) for subset in subsets])
    traces = [
        curves_trace(_SHIFTS, risks[invariant == flag], _CEILING, colour_of(flag), width=width)
        | {"name": name}
        for flag, width, name in ((False, 1.5, "not invariant"), (True, 2.5, "invariant"))
    ]
    named = [len(subsets) - 1]
    if invariant.any():
        named.append(int(np.where(invariant, risks[:, 0], np.inf).argmin()))
    labels = [
        end_label(_SHIFTS, risks[at], _CEILING, subset_name(subsets[at]), colour_of(invariant[at]))
        for at in dict.fromkeys(named)
    ]
    # Among so many curves, a dot shows which one a name belongs to.
    traces += [plot.points([label.x], [label.y], label.colour, size=10) for label in labels]
    layout = plot.plane(axis_with_names(_SHIFTS[-1]), plot.axis("risk in the target", (0, 5.1)))
    caption = "Some curves lie on top of each other."
    survivors = f"{invariant.sum() or 'none'} of the {len(subsets)} subsets"
    return Frame(
        {
            "gallery": gallery_figure(values["model"]),
            "risks": Figure(
                "One curve for each subset", traces, layout, labels=labels, caption=caption
            ),
        },
        headline=f"{plain(preset.summary)} Here {survivors} "
        f"{'are' if invariant.any() else 'is'} {coloured('invariant', theme.INVARIANT)}.",
        columns=(1.45, 1),
    )


@lesson_step(
    "margins",
    "A margin is the distance to the best",
    """
    Back to the noisy X4. In practice you do not know which subsets are invariant. You have only
    [candidates]: subsets, each with its model from the source.

    A candidate's [margin] is how much more risk it has in the target than the best candidate. You
    lose that much if you pick it by mistake. Choose each in turn: even an invariant candidate
    has a margin, if it leaves out a useful feature.
    """,
    [Choice("candidate", "Candidate", _OPTIONS, default="1-2-3-4")],
    source="both",
    credit="Candidates and their margins are the talk's. The example is ours.",
    formula=r"\text{margin} = \text{its risk} - \text{the best risk}",
)
def one_margin(values: Values) -> Frame:
    structure, at = _structure(_STARTING_SHIFT), list(_OPTIONS).index(values["candidate"])
    risks, best = structure.risks, structure.best
    headline = f"{_name(at)} is the best candidate, so its margin is <b>0</b>."
    if at != best:
        headline = (
            f"{_name(at)} has a risk of {risks[at]:.2f}, and the best has {risks[best]:.2f}. "
            f"So its margin is <b>{structure.margins[at]:.2f}</b>."
        )
    return Frame({"margins": _bars(structure, [at], top=1.8)}, headline=headline)


def _structure(shift: float) -> MarginStructure:
    return margin_structure(_SCM, _CANDIDATES, shift)


def _name(at: int) -> str:
    return coloured(_NAMES[at], colour_of(_INVARIANT[at]))


def _bars(structure: MarginStructure, marked: list[int], *, top: float) -> Figure:
    """A bar for each candidate's risk. The margins of the `marked` ones are solid and named."""
    risks, least = structure.risks, structure.risks[structure.best]
    places = np.arange(len(risks))
    traces = []
    for flag, name in ((True, "invariant"), (False, "not invariant")):
        group, colour = places[flag == _INVARIANT], colour_of(flag)
        solid = np.intersect1d(group, marked).astype(int)
        traces += [
            plot.rectangles(
                at - _HALF_BAR, low, at + _HALF_BAR, risks[at], colour, name=key, opacity=opacity
            )
            for at, low, key, opacity in ((group, 0, name, 0.3), (solid, least, "", 1))
        ]
    traces.append(
        plot.line(
            [-0.5, len(risks) - 0.5], [least, least], theme.INK, name="the best risk", dash="dash"
        )
    )
    words = {at: f"margin {structure.margins[at]:.2f}" for at in marked}
    labels = [
        Label(at, risks[at], text, theme.INK, "above")
        for at, text in (words | {structure.best: "the best"}).items()
    ]
    layout = plot.plane(_names_axis(_NAMES), plot.axis("risk in the target", (0, top)))
    return Figure("Four candidates", traces, layout, labels=labels)


def _names_axis(names: list[str]) -> dict[str, Any]:
    ticks = {"tickmode": "array", "tickvals": list(range(len(names))), "ticktext": names}
    return plot.axis("", (-0.5, len(names) - 0.5), tickangle=0, showgrid=False) | ticks


def _change_in_margin(values: Values) -> Finding:
    before, after = _structure(_STARTING_SHIFT).margins, _structure(values["s"]).margins
    return Finding(
        compared(after[_STEADY], before[_STEADY]),
        f"It goes from {before[_STEADY]:.2f} to {after[_STEADY]:.2f}, while that of "
        f"{_NAMES[_BROKEN]} goes from {before[_BROKEN]:.2f} to {after[_BROKEN]:.2f}.",
    )


@lesson_step(
    "growing-margins",
    "What does the shift do to margins?",
    """
    The solid part of each bar is that candidate's [margin]. A wide margin makes a wrong pick
    costly.
    """,
    [_SHIFT_SLIDER],
    source="both",
    credit="How margins respond to the shift is the talk's point. The exercise is ours.",
    exercise=Exercise(
        f"The shift grows from {_STARTING_SHIFT:g} to {_SHIFTS[-1]:g}. What happens to the "
        "margin of {1,2}?",
        {"more": "It grows", "same": "It stays", "less": "It shrinks"},
        {"s": _SHIFTS[-1]},
        _change_in_margin,
        "At such shifts the best is invariant, like {1,2}, so neither risk moves. Only the "
        "candidates that use X4 fall further behind.",
    ),
)
def all_margins(values: Values) -> Frame:
    structure = _structure(values["s"])
    steady, broken = structure.margins[[_STEADY, _BROKEN]]
    return Frame(
        {"margins": _bars(structure, list(range(len(_CANDIDATES))), top=2.6)},
        headline=f"The best candidate is {_name(structure.best)}. The margin of {_name(_STEADY)} is "
        f"<b>{steady:.2f}</b>, and that of {_name(_BROKEN)} is <b>{broken:.2f}</b>.",
    )


@lesson_step(
    "samples",
    "Wide margins are easy to see",
    f"""
    You can only measure risks on your n target samples, so luck blurs each [margin]. We tried
    {_TRIES} times, with one dot for each try. {coloured("Below zero", theme.ALERT)}, a worse
    candidate looks better than the best.

    Raise n. The two wide margins soon clear zero. The narrow one takes longest, but that
    mistake also costs least. Half the margin needs twice the samples:
    """,
    [Slider("n", "Target samples n", _NS, default=30)],
    source="both",
    credit="The condition on the margin is the talk's. The simulation is ours.",
    formula=r"n \approx \text{constant} \cdot \frac{\log(\text{candidates})}{\text{margin}}",
)
def measured(values: Values) -> Frame:
    n, structure = values["n"], _structure(_MILD_SHIFT)
    found = measured_margins(_SCM, _CANDIDATES, _MILD_SHIFT, _NS, tries=_TRIES)[n]
    rivals = structure.ladder[1:]
    true, seen = structure.margins[rivals], found.margins[:, rivals]
    places = np.arange(len(rivals))
    x, y = places + np.linspace(-0.25, 0.25, _TRIES)[:, None], seen.clip(*_MEASURED_SPAN)
    is_wrong, is_invariant_rival = seen < 0, _INVARIANT[rivals]
    traces = [plot.line([-0.5, len(rivals) - 0.5], [0, 0], theme.MUTED, width=1.5, dash="dash")]
    for flag in (True, False):
        shown = ~is_wrong & (is_invariant_rival == flag)
        traces.append(plot.points(x[shown], y[shown], colour_of(flag), size=5))
    traces += [
        plot.points(
            x[is_wrong],
            y[is_wrong],
            theme.ALERT,
            name="looks better than the best",
            symbol=theme.ALERT_SYMBOL,
        ),
        plot.segments(
            places[:, None] + [-_HALF_BAR, _HALF_BAR], true[:, None], theme.INK, name="true margin"
        ),
    ]
    ticks = [f"{_NAMES[at]}<br>margin {structure.margins[at]:.2f}" for at in rivals]
    layout = plot.plane(
        _names_axis(ticks), plot.axis("measured margin", plot.padded(_MEASURED_SPAN, 0.02))
    )
    title = f"The three alternatives to {_NAMES[structure.best]}, at s = {_MILD_SHIFT:g}"
    misled = coloured(f"{found.misled.sum()} of {_TRIES} tries", theme.ALERT)
    return Frame(
        {"measured": Figure(title, traces, layout)},
        headline=f"With {n} samples, a worse candidate looks best in {misled}.",
        notes=[f"With only {_TRIES} tries, luck can raise this count from one n to the next."],
    )


_TERMS = [
    Term(
        "Source",
        "P",
        "The place that your plentiful data come from. It differs from the target, where you "
        "need to predict.",
        "lesson=features",
    ),
    Term(
        "Features, feature",
        r"X,\ d",
        "The inputs from which a model predicts. d is how many there are.",
        "lesson=features",
    ),
    Term(
        "Mean squared error, MSE",
        "",
        "How far a prediction is from the true number, squared and then averaged over many cases.",
        "lesson=features",
    ),
    Term("Response", "Y", "The number that a model has to predict.", "lesson=features"),
    Term(
        "Mechanism",
        "",
        "The rule that makes a variable from its causes and some noise.",
        "lesson=shift",
    ),
    Term(
        "Shift",
        "s",
        "A change in how the data arise, between source and target. s is its strength, and 0 "
        "means no change.",
        "lesson=shift",
    ),
    Term(
        "Least squares",
        "",
        "The way of fitting a linear model that makes its mean squared error on the data smallest.",
        "lesson=features",
    ),
    Term(
        "Source fit",
        "h_I",
        "The linear model that is trained on the source, using only the subset I of the features.",
        "lesson=invariant",
    ),
    Term(
        "Invariant subset, invariant",
        "I",
        "A subset of the features to which Y relates in the same way in source and target, so "
        "the shift cannot change its risk.",
        "lesson=invariant",
    ),
    Term(
        "Covariate shift",
        "",
        "A shift in a cause of Y, while the rule that makes Y stays the same.",
        "view=gallery&model=covariate",
    ),
    Term(
        "Label shift",
        "",
        "A shift in Y, where the features are its effects and respond to it as before.",
        "view=gallery&model=label",
    ),
    Term(
        "Concept shift",
        "",
        "A shift in the rule that makes Y from its causes.",
        "view=gallery&model=response",
    ),
    Term(
        "Child",
        "",
        "A direct effect of a variable: an arrow leads from the variable to its child.",
        "view=gallery&model=child",
    ),
    Term(
        "Hidden confounder, confounder",
        "H",
        "A common cause of two variables that is never observed.",
        "view=gallery&model=hidden",
    ),
    Term(
        "Open path",
        "",
        "A route through the graph by which a shift changes how Y relates to a subset of the features.",
        "lesson=all",
    ),
    Term(
        "Candidates, candidate",
        "I^*",
        "The subsets of features that you choose among, each with its model from the source. "
        "I* is the best of them in the target.",
        "lesson=margins",
    ),
    Term("Collection", "", "The list of all the candidate subsets.", "view=table"),
    Term(
        "ICP",
        "",
        "Invariant causal prediction: a test that keeps the subsets which look invariant "
        "across several sources.",
        "collection=icp",
    ),
    Term(
        "Margin, margins",
        r"\Delta_I,\ \Delta_{(1)}",
        "How much more risk a candidate has in the target than the best candidate. Δ(1) is "
        "the runner-up's margin.",
        "lesson=margins",
    ),
    Term(
        "Noise level",
        r"\sigma^2",
        "The part of the target's risk that no linear model can remove.",
        "lesson=all",
    ),
    Term(
        "Guard",
        r"H_\text{acc}",
        "A first test on the target's samples, which drops the candidates that clearly do not "
        "fit. Those left are accepted.",
        "view=table",
    ),
    Term(
        "Threshold",
        r"\tau",
        "The scale of the margins that n samples can see. Only one many times as large is seen reliably.",
        "lesson=all",
    ),
    Term(
        "Aggregation",
        "",
        "Predicting with a weighted average of several candidates, instead of picking one.",
        "model=regimes&s=1",
    ),
    Term(
        "Regime",
        "",
        "One of three cases: one candidate leads by more than the threshold τ, two are nearly "
        "tied, or several are.",
        "model=regimes&view=map",
    ),
    Term(
        "Proviso",
        "",
        "The condition for any regime's guarantee: the best candidate must itself be within "
        "the threshold of the best linear model.",
        "view=map",
    ),
]

LESSON = Lesson(
    "invariance",
    "Invariance and margins",
    "Which features can you still rely on when the data change?",
    [one_feature, shifted_samples, two_subsets, kinds, one_margin, all_margins, measured],
    _TERMS,
)
