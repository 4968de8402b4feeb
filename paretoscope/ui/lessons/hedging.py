"""The lesson on hedging: why a curved front allows a faster rate than selecting does."""

from dataclasses import replace

from paretoscope.core.pareto.learning.hedging import (
    bulge,
    dictionary,
    target_excess,
    tie_weight,
    worst_excess,
)
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.fronts import risk_plane
from paretoscope.ui.scenes.hedging import (
    HEDGING_COLOUR,
    MEMBER_NAMES,
    NS,
    SAMPLES,
    SELECTING,
    SELECTING_COLOUR,
    SHAPE,
    bulge_figure,
    front_line,
    member_dots,
    member_labels,
    rates_figure,
    rates_headline,
    why_it_rose,
)
from paretoscope.ui.settings import Slider, Values, steps
from paretoscope.ui.study import Exercise, Finding, Lesson, Term, compared, lesson_step

_P = 2.0
_STARTING_N = 100
_CURVATURE_N = 1000
_TOP = 0.042
_CREDIT = "The talk only names this result. The example and its numbers are ours."
_P_SLIDER = replace(SHAPE, plays=(2.0, 1.0))


@lesson_step(
    "three-models",
    "Start with three models",
    """
    Suppose that you hold three models: a specialist for each benchmark, and an all-rounder. Such
    a list is called a [dictionary]. Your aim is to do as well as the best of the three.

    The target is a [mixture] that gives benchmark 1 the weight w. Drag w, and find the two places
    where the best model changes.
    """,
    [Slider("w", "Weight w of benchmark 1", steps(0.0, 1.0, 0.02), default=0.6)],
    source="ours",
    credit=_CREDIT,
)
def three_models(values: Values) -> Frame:
    found = bulge(_P, values["w"])
    x, y = found.member
    ring = plot.rings([x], [y], theme.TARGET, name="best for this target", size=24)
    traces = [front_line(_P), member_dots(_P), ring]
    name = MEMBER_NAMES[dictionary(_P).tolist().index([x, y])]
    article = "the " if name == MEMBER_NAMES[1] else ""
    return Frame(
        {
            "front": Figure(
                "Three models on the front", traces, risk_plane(), labels=member_labels(_P)
            )
        },
        headline=f"For this target, the best of the three is {article}{coloured(name, theme.TARGET)}, with "
        f"a target risk of {found.member_risk:.2f}.",
    )


@lesson_step(
    "selecting",
    "Selecting is slow near a tie",
    f"""
    You do not know w. But a share w of the samples comes from benchmark 1, so you can estimate it.
    [{coloured("Selecting", SELECTING_COLOUR)}](selecting) takes the best of the three for that
    estimate. Here, [excess risk] is measured from the truly best of the three.

    Near a tie, a small error picks the wrong model. Raise n: the peaks sink slowly and unevenly.
    Ten times lower takes about a hundred times the samples.
    """,
    [replace(SAMPLES, default=20)],
    source="ours",
    credit=_CREDIT,
)
def selecting(values: Values) -> Frame:
    n = values["n"]
    worst = number(target_excess(_P, n).selecting.max(), 2)
    return Frame(
        {"targets": _targets_figure(_P, n, with_hedging=False)},
        headline=f"With {n:,} samples, {SELECTING} has an excess risk of {worst} on its worst target.",
        notes=why_it_rose(_P, n),
    )


def _targets_figure(p: float, n: int, *, with_hedging: bool) -> Figure:
    """The expected excess with `n` samples, for every target."""
    found = target_excess(p, n)
    ws, selecting, hedging = found.ws[::4], found.selecting[::4], found.hedging[::4]
    traces = [plot.line(ws, selecting, SELECTING_COLOUR, width=3)]
    peak = int(selecting.argmax())
    labels = [Label(ws[peak], selecting[peak], "selecting", SELECTING_COLOUR, "above")]
    span = (-0.001, _TOP)
    if with_hedging:
        span, dip = (-0.065, _TOP), int(hedging.argmin())
        traces.insert(0, plot.line([0, 1], [0, 0], theme.BEATEN, width=1))
        traces.append(plot.line(ws, hedging, HEDGING_COLOUR, width=3))
        labels.append(Label(ws[dip], hedging[dip], "hedging", HEDGING_COLOUR))
    ties = (1 - tie_weight(p), tie_weight(p))
    traces.insert(0, plot.segments([[w] for w in ties], span, theme.BEATEN, width=1.5, dash="dot"))
    labels += [Label(w, 0.96 * _TOP, "tie", theme.MUTED) for w in ties]
    return Figure(
        "Every target, from w = 0 to w = 1",
        traces,
        plot.plane(
            plot.axis("weight w of benchmark 1", (0, 1)), plot.axis("mean excess risk", span)
        ),
        labels=labels,
        caption="Below zero, hedging beats all three models."
        if with_hedging
        else "At a tie itself, either choice is right.",
    )


@lesson_step(
    "bulge",
    "A curved front offers more",
    f"""
    Take a target for which two of the models tie. Choosing between them at random puts you on the
    [{coloured("chord", SELECTING_COLOUR)}](chord), the straight line that joins them. That gains
    nothing.

    But a curved front {coloured("bulges", HEDGING_COLOUR)} past the chord, so the models in between
    beat both. Drag p, and watch the bulge grow and shrink.
    """,
    [_P_SLIDER],
    source="ours",
    credit=_CREDIT,
)
def chord_and_bulge(values: Values) -> Frame:
    p = values["p"]
    tie = bulge(p, tie_weight(p))
    headline = "The front is flat, so it lies on the chord. No point of it beats the tied models."
    if tie.gain:
        headline = (
            f"Specialist 1 and the all-rounder tie at a target risk of {tie.member_risk:.3f}. The "
            f"{coloured('best point of the bulge', HEDGING_COLOUR)} has {tie.point_risk:.3f}."
        )
    return Frame({"front": bulge_figure(p)}, headline=headline)


def _fall_of_hedging(values: Values) -> Finding:
    found = worst_excess(_P, (_STARTING_N, values["n"]))
    fall, slow_fall = (excess[0] / excess[1] for excess in (found.hedging, found.selecting))
    nearest = min((1, 10, 100), key=lambda factor: max(fall / factor, factor / fall))
    return Finding(
        str(nearest),
        f"Hedging's excess falls {fall:.0f}-fold, and selecting's {slow_fall:.0f}-fold.",
    )


@lesson_step(
    "fast-rate",
    "Hedging uses the bulge",
    f"""
    [{coloured("Hedging", HEDGING_COLOUR)}](hedging) may take any model on the front. It takes the
    best one for the estimated w, so a small error in w moves it only a little. Near a tie, it
    even beats all three models.
    """,
    [replace(SAMPLES, default=_STARTING_N)],
    source="both",
    credit=_CREDIT,
    exercise=Exercise(
        f"From {_STARTING_N} to {NS[-1]:,} samples, how far does hedging's worst excess risk fall?",
        {"1": "Hardly at all", "10": "About 10-fold", "100": "About 100-fold"},
        {"n": NS[-1]},
        _fall_of_hedging,
        "An excess that falls like 1/n is called a fast rate. Selecting has the slow rate, 1/√n.",
    ),
)
def hedging(values: Values) -> Frame:
    n = values["n"]
    return Frame(
        {
            "targets": _targets_figure(_P, n, with_hedging=True),
            "rates": rates_figure(_P, n, stop_at_n=True),
        },
        headline=rates_headline(_P, n),
        notes=why_it_rose(_P, n),
    )


def _hedging_against_selecting(values: Values) -> Finding:
    found = worst_excess(values["p"], (_CURVATURE_N,))
    hedged, selected = found.hedging[0], found.selecting[0]
    return Finding(
        compared(hedged, selected),
        f"There hedging has an excess risk of {number(hedged, 2)}, and selecting of {number(selected, 2)}.",
    )


@lesson_step(
    "curvature",
    "The speed comes from the curve",
    """
    On a curved front, [hedging] reaches the [fast rate]: with enough samples, its excess risk falls
    like 1/n. That of [selecting] only falls like 1/√n.
    """,
    [_P_SLIDER],
    source="both",
    credit=_CREDIT,
    exercise=Exercise(
        "Which does better if the front is flat?",
        {"less": "Hedging", "more": "Selecting", "same": "Neither"},
        {"p": 1.0},
        _hedging_against_selecting,
        "A flat front has no bulge to use. Now raise p slowly: the more the front curves, the "
        "less hedging loses.",
    ),
)
def curvature(values: Values) -> Frame:
    p = values["p"]
    return Frame(
        {"front": bulge_figure(p), "rates": rates_figure(p, _CURVATURE_N)},
        headline=rates_headline(p, _CURVATURE_N),
    )


_TERMS = [
    Term(
        "Dictionary",
        "",
        "A short, fixed list of models. A learner aims to do as well as the best of them.",
        "lesson=three-models",
    ),
    Term(
        "Selecting",
        "",
        "Taking the one model of a fixed list that does best on the samples.",
        "lesson=selecting",
    ),
    Term(
        "Chord",
        "",
        "The straight line between two models. Choosing between them at random gives the risks on it.",
        "lesson=bulge",
    ),
    Term(
        "Hedging",
        "",
        "Settling on a model between those of a fixed list, in place of betting on one of them.",
        "lesson=fast-rate",
    ),
]

LESSON = Lesson(
    "hedging",
    "Hedging on a curved front",
    "Can you learn faster by settling between your models than by picking one of them?",
    [three_models, selecting, chord_and_bulge, hedging, curvature],
    _TERMS,
)
