"""The lesson on monotone targets and the modulus, first among real models and then on a curve."""

from functools import cache

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.examples import language_models
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.monotonicity import Study, Violations, find_violations
from paretoscope.core.pareto.targets import Target, target_study
from paretoscope.core.pareto.tradeoffs import relations
from paretoscope.core.phrases import count, listed, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Trace
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.common.fronts import risk_plane
from paretoscope.ui.scenes.explore import violations_scene
from paretoscope.ui.scenes.monotonicity.modulus import OMEGA, k_axis, plane_region
from paretoscope.ui.scenes.monotonicity.scene import contours
from paretoscope.ui.settings import Choice, Slider, Values, steps
from paretoscope.ui.study import Exercise, Finding, Lesson, Term, lesson_step

from .tradeoffs import (
    MODEL_SLIDER,
    PAIR,
    SCORES_CREDIT,
    SUBJECTS,
    better_dots,
    model_dots,
    pair_plane,
)

_TARGET = "MMLU"
_MAX_K = len(SUBJECTS) - 1
_SHAPE = Shape("lp", p=2.0)
_T_END = 0.3
_FIXED_T = 0.2
_EVEN = Target(_SHAPE, "mixture")
_TOP = 1.15
_CURVE_TS = np.linspace(0, _T_END, 31)
# The step on the tolerance looks from the front model whose first risk is nearest to this.
_FIRST_RISK = 0.7
_T_SLIDER = Slider("t", "Tolerance t", steps(0.0, _T_END, 0.01), default=0.15)
_W_SLIDER = Slider("w", "Weight w of benchmark 1", steps(0.0, 1.0, 0.02), default=0.5)


@lesson_step(
    "monotone",
    "Do benchmarks predict a new task?",
    f"""
    Dropping dominated models is safe if the [target] is [monotone]: a model that is at least as
    good on every benchmark is at least as good on the target.

    Let exam questions be the target. The {coloured("models that dominate", theme.BETTER)} the ringed
    one should then lie below its dotted line. Drag left to find an exception, called a
    [{coloured("violation", theme.ALERT)}](violation).
    """,
    [MODEL_SLIDER],
    source="both",
    credit=f"Monotonicity is the talk's assumption. {SCORES_CREDIT}",
)
def one_model(values: Values) -> Frame:
    models, row = language_models(), values["model"] - 1
    risks, target = models.on(PAIR), models.on([_TARGET])[:, 0]
    better = relations(risks, row).better
    breaking = [pair.model for pair in _violations(_TARGET, 2).worst if pair.rival == row]
    breaks = np.isin(np.arange(len(target)), breaking)

    def marks(places: Floats) -> list[Trace]:
        return [
            model_dots(places, ~better, theme.BEATEN, size=7),
            better_dots(places, better & ~breaks),
            model_dots(places, breaks, theme.ALERT, size=12, symbol=theme.ALERT_SYMBOL),
            plot.rings(places[[row], 0], places[[row], 1], size=17),
        ]

    layout, (x, y), dots = pair_plane(0.08), risks[row], marks(risks)
    dots[1]["name"], dots[2]["name"] = "dominates the ringed model", "a violation"
    left, low = (axis["range"][0] for axis in layout.values())
    corner = plot.rectangles(x, y, left, low, theme.BETTER, opacity=0.12)
    level = plot.line([-1, 1], [target[row]] * 2, theme.INK, width=1, dash="dot")
    # Spreading the dots sideways keeps them apart.
    sideways = np.random.default_rng(0).uniform(-0.8, 0.8, len(target))
    on_target = Figure(
        "On the target",
        [level | {"name": "the ringed model's risk"}, *marks(np.c_[sideways, target])],
        plot.plane(
            plot.axis(" ", (-1, 1), showgrid=False, **plot.NO_TICKS),
            plot.axis("risk on exam questions, in %", plot.padded(target, 0.08)),
        ),
    )
    return Frame(
        {
            "benchmarks": Figure("On the two benchmarks", [corner, *dots], layout),
            "target": on_target,
        },
        headline=_verdict(plain(models.names[row]), int(better.sum()), len(breaking)),
        columns=(1.9, 1),
    )


def _benchmarks(target: str, size: int) -> list[str]:
    return [name for name in SUBJECTS if name != target][:size]


@cache
def _violations(target: str, size: int) -> Violations:
    models = language_models()
    risks = models.on(_benchmarks(target, size))
    return find_violations(risks, models.on([target])[:, 0], keep=len(risks) ** 2)


def _verdict(name: str, n_better: int, n_breaking: int) -> str:
    if not n_better:
        return f"No model dominates <b>{name}</b>, so there is nothing to check."
    opening = f"<b>{name}</b> is dominated by {coloured(count(n_better, 'model'), theme.BETTER)}"
    if not n_breaking:
        return f"{opening}, and the target agrees: none does worse there."
    worse = f"{n_breaking} of them {'does' if n_breaking == 1 else 'do'} worse"
    return f"{opening}, but on the target {coloured(worse, theme.ALERT)}."


@lesson_step(
    "more-benchmarks",
    "More benchmarks, fewer violations",
    f"""
    Now check every pair of these language models. Raise K, and watch the
    [{coloured("violations", theme.ALERT)}](violation) dwindle. Winning on every benchmark gets
    harder, so the pairs that remain are clearer cases.

    So with many benchmarks, a target is more easily monotone. It can still fail: choose
    truthfulness, which the other benchmarks hardly measure.
    """,
    [
        Slider("K", "Benchmarks K", range(1, _MAX_K + 1), default=2),
        Choice("target", "Target", SUBJECTS, default=_TARGET, menu=True),
    ],
    source="both",
    credit=f"That more benchmarks weaken the assumption is the talk's point. {SCORES_CREDIT}",
    on_table=violations_scene,
)
def more_benchmarks(values: Values) -> Frame:
    models, name, size = language_models(), values["target"], values["K"]
    found, sizes = _violations(name, size), np.arange(1, size + 1)
    counts = [_violations(name, int(k)).count for k in sizes]
    x, y = models.on(_benchmarks(name, _MAX_K)).mean(axis=1), models.on([name])[:, 0]
    pairs = np.array([(pair.model, pair.rival) for pair in found.worst], int).reshape(-1, 2)
    web = Figure(
        "Each red line is a violation",
        [
            plot.segments(x[pairs], y[pairs], theme.tint(theme.ALERT, 0.45), width=1),
            plot.points(x, y, theme.BEATEN, hover=[plain(model) for model in models.names]),
        ],
        plot.plane(
            plot.axis(f"mean risk on all {_MAX_K} benchmarks", plot.padded(x)),
            plot.axis("risk on the target, in %", plot.padded(y)),
        ),
    )
    bars = Figure(
        "Their number, for each K",
        [plot.rectangles(sizes - 0.35, 0, sizes + 0.35, counts, theme.ALERT, opacity=0.8)],
        plot.plane(k_axis(range(1, _MAX_K + 1)), plot.axis("violations", (0, 1.15 * counts[0]))),
        labels=[Label(size, found.count, f"<b>{found.count}</b>", theme.ALERT, "above")],
    )
    violations = coloured(count(found.count, "violation"), theme.ALERT)
    used = listed([SUBJECTS[one] for one in _benchmarks(name, size)], limit=_MAX_K)
    return Frame(
        {"pairs": web, "counts": bars},
        headline=f"With K = {size}, you find {violations} among the "
        f"{found.comparable:,} pairs in which one model is at least as good on every benchmark.",
        notes=[f"Benchmarks in use: {used}. Two models that tie count as a pair in each order."],
        columns=(1.5, 1),
    )


@lesson_step(
    "mixture",
    "A mixture is always monotone",
    f"""
    Return to the ideal front. The simplest monotone target is a [mixture]: its risk is a weighted
    mean of the benchmark risks. The weight w says how much benchmark 1 counts.

    Drag w. The {coloured("best model", theme.TARGET)} moves, but never leaves the
    {coloured("front", theme.FRONT)}. So even if you do not know w, you can drop the grey models.
    """,
    [_W_SLIDER],
    source="talk",
    credit="Mixtures are the talk's example of a monotone target.",
    formula=r"\text{target risk} = w \cdot \text{risk}_1 + (1 - w) \cdot \text{risk}_2",
)
def mixture(values: Values) -> Frame:
    w = values["w"]
    target = Target(_SHAPE, "mixture", w=w)
    return Frame(
        {"plane": _with_best(target)},
        headline=f"The target is {w:.0%} benchmark 1 and {1 - w:.0%} benchmark 2. Its "
        f"{coloured('best model', theme.TARGET)} lies on the {coloured('front', theme.FRONT)}.",
    )


def _with_best(target: Target) -> Figure:
    study = target_study(target)
    x, y = study.risks[study.minimiser]
    behind = study.risks[~study.front]
    dominated = plot.points(
        behind[:, 0], behind[:, 1], theme.BEATEN, name="dominated models", size=5
    )
    star = plot.stars([x], [y], size=22)
    return Figure(
        "Each thin line joins equal target risks",
        [contours(target), dominated, _front(study), star],
        risk_plane(top=_TOP),
        labels=[Label(x, y, "<b>best on the target</b>", theme.TARGET)],
    )


def _front(study: Study) -> Trace:
    x, y = study.risks[study.front].T
    return plot.line(x, y, theme.FRONT, name="the front", width=4)


@lesson_step(
    "tolerance",
    "Accept being slightly behind",
    f"""
    To keep even fewer models, let one stand in for others. Your [tolerance] t is how far
    behind you are willing to be, on each benchmark.

    {coloured("Your model", theme.FRONT)} then stands in for its [rivals](rival): the models that
    are nowhere more than t better. Raise t. You can drop more rivals, but the strongest one beats
    you by more on the target, here a half-and-half mixture.
    """,
    [_T_SLIDER],
    source="both",
    credit="Comparing a model with those at most t better is the talk's idea. The front is ours.",
)
def tolerance(values: Values) -> Frame:
    study, t = target_study(_EVEN), values["t"]
    row = int(np.abs(study.risks[study.front, 0] - _FIRST_RISK).argmin())
    loss = study.around(row, t).pair.loss
    headline = f"At t = {t:g}, no rival beats your model on the target."
    if loss:
        headline = (
            f"No rival is more than {t:g} better on a benchmark. On the target, the strongest "
            f"beats your model by {coloured(number(loss, 2), theme.TARGET)}."
        )
    return Frame({"plane": _with_rival(study, row, t, "your model")}, headline=headline)


def _with_rival(study: Study, row: int | None, t: float, name: str) -> Figure:
    """The front model in `row`, or else the one that loses most, with its strongest rival."""
    pair = study.around(row, t).pair
    model, rival = study.risks[[pair.model, pair.rival]]
    if row is None and model[0] > model[1]:
        # The even mixture makes the two ends tie. Always showing one keeps it still in a drag.
        model, rival = model[::-1], rival[::-1]
    x, y = model
    # Each label takes the side that the front leaves free, which differs between its two arms.
    is_steep = x < y
    labels = [Label(x, y if is_steep else y + 0.04, f"<b>{name}</b>", theme.FRONT)]
    if pair.loss:
        side = "right" if is_steep else "left"
        labels.append(Label(rival[0], rival[1], "<b>strongest rival</b>", side=side))
    reach = plot.line([x - t, x, x], [y, y, y - t], theme.INK, width=1.5, dash="dot")
    layout = risk_plane(top=_TOP)
    # The shaded region's corner can lie as far as t below zero.
    for axis in layout.values():
        axis["range"] = [-_T_END - 0.03, _TOP]
    return Figure(
        "A model and its rivals",
        [
            plane_region(model - t, 2.0) | {"name": "where the rivals lie"},
            _front(study),
            reach | {"name": "the tolerance t"},
            plot.points([x], [y], theme.FRONT, size=15),
            plot.rings(rival[:1], rival[1:], size=17),
        ],
        layout,
        labels=labels,
    )


@lesson_step(
    "modulus",
    "The modulus is the price of t",
    f"""
    On the target, each model of the front may lose to its strongest [rival]. The largest
    of these losses is the
    [{coloured("modulus", theme.TARGET)}](modulus) ω̄(t), read “omega bar”.

    It turns a promise about benchmarks into one about the target: give up at most t on each
    benchmark, and you lose at most ω̄(t). Drag t to trace the curve. For a monotone
    target, it starts at zero.
    """,
    [_T_SLIDER],
    source="talk",
    credit="This is the talk's upper modulus of monotonicity.",
    formula=r"\bar\omega(t) = \text{largest loss to a rival}",
)
def modulus_curve(values: Values) -> Frame:
    study, t = target_study(_EVEN), values["t"]
    name = "the model that loses most" if t else "no model loses"
    return Frame(
        {"plane": _with_rival(study, None, t, name), "modulus": _curve(study, t, top=0.16)},
        headline=f"With a tolerance of {t:g}, a model on the front loses at most "
        f"{_value(study, t)} to a rival on the target.",
    )


def _curve(study: Study, t: float, *, top: float, diagonal: bool = False) -> Figure:
    now = study.upper(t)
    traces = [
        plot.line(_CURVE_TS, study.upper(_CURVE_TS), theme.TARGET, width=3),
        plot.points([t], [now], theme.TARGET, size=14),
    ]
    # The curve rises, so there is room below it and to the right.
    labels = [Label(t, max(now - 0.025 * top, 0), f"<b>{OMEGA}({t:g})</b>", theme.TARGET)]
    if diagonal:
        traces.insert(0, plot.line([0, _T_END], [0, _T_END], theme.MUTED, width=1.5, dash="dash"))
        labels.append(Label(0.88 * _T_END, 0.92 * _T_END, "loss = t", theme.MUTED, "left"))
    return Figure(
        "The modulus",
        traces,
        plot.plane(
            plot.axis("tolerance t", (-0.04 * _T_END, 1.04 * _T_END)),
            plot.axis("largest loss on the target", (-0.04 * top, top)),
        ),
        labels=labels,
    )


def _value(study: Study, t: float) -> str:
    return coloured(
        f"{OMEGA}({t:g})\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{number(study.upper(t), 2)}",
        theme.TARGET,
    )


def _passes_t(values: Values) -> Finding:
    study = _mixture_study(values)
    return Finding(
        "yes" if (study.upper(_CURVE_TS) > _CURVE_TS + 1e-9).any() else "no",
        f"With w = {values['w']:g}, we get {_value(study, _FIXED_T)}.",
    )


@lesson_step(
    "price",
    "How high can the price be?",
    """
    You rarely know the target, so you rarely know its [modulus]. Suppose you only know that it is
    some [mixture]. On the dashed line, the loss on the target equals the [tolerance].
    """,
    [_W_SLIDER],
    source="both",
    credit="The bound for mixtures is the talk's. The exercise is ours.",
    exercise=Exercise(
        "Can a very uneven mixture push the modulus above that line?",
        {"yes": "Yes", "no": "No"},
        {"w": 0.9},
        _passes_t,
        "If you trail by at most t on each benchmark, you trail by at most t on any weighted "
        "mean of them. Try every w.",
    ),
)
def any_mixture(values: Values) -> Frame:
    study = _mixture_study(values)
    return Frame(
        {"modulus": _curve(study, _FIXED_T, top=1.3 * _T_END, diagonal=True)},
        headline=f"With w = {values['w']:g}, a tolerance of {_FIXED_T:g} costs at most "
        f"{_value(study, _FIXED_T)} on the target.",
    )


def _mixture_study(values: Values) -> Study:
    return target_study(Target(_SHAPE, "mixture", w=values["w"]))


@lesson_step(
    "nearly-monotone",
    "Nearly monotone can be enough",
    f"""
    The language models had a few violations. This target can have some too: it favours models near
    a point behind the front. The pull c says how strongly.

    Lower c to 0, then raise it. First the modulus stops starting at zero, and later the
    {coloured("best model", theme.TARGET)} leaves the front. The start ω̄(0) is the
    [irreducible error]. Keeping only the front costs you at most that much.
    """,
    [Slider("c", "Pull c", steps(0.0, 8.0, 0.2), default=4.0)],
    source="both",
    credit="Nearly monotone targets and the irreducible error are the talk's. This target is ours.",
)
def nearly_monotone(values: Values) -> Frame:
    target = Target(_SHAPE, "approximate", c=values["c"])
    study = target_study(target)
    where = "behind the front" if study.floor else "on the front"
    cost = "no model on the front loses anything"
    if study.upper(0.0):
        cost = f"a model on the front can lose {_value(study, 0.0)}"
    return Frame(
        {"plane": _with_best(target), "modulus": _curve(study, 0.0, top=0.42)},
        headline=f"The target's best model lies <b>{where}</b>. With no tolerance at all, {cost}.",
    )


_TERMS = [
    Term(
        "Monotone, monotonicity",
        "",
        "A target is monotone if a model that is at least as good as another on every benchmark is "
        "always at least as good on the target.",
        "lesson=monotone",
    ),
    Term(
        "Violation",
        "",
        "Two models of which one is at least as good on every benchmark, yet worse on the target.",
        "lesson=monotone",
    ),
    Term(
        "Comparable pair",
        "",
        "Two models of which one is at least as good as the other on every benchmark.",
        "lesson=more-benchmarks",
    ),
    Term(
        "Mixture",
        "w",
        "A target whose risk is a weighted mean of the benchmark risks. The first has the weight w.",
        "lesson=mixture",
    ),
    Term("Contour", "", "A line through points that have the same target risk.", "lesson=mixture"),
    Term(
        "Tolerance",
        "t",
        "How far behind another model you accept to be, on each benchmark.",
        "lesson=tolerance",
    ),
    Term(
        "Rival",
        "",
        "A model that is not more than the tolerance t better than yours on any benchmark.",
        "lesson=tolerance",
    ),
    Term(
        "Modulus, upper modulus",
        r"\bar\omega(t)",
        "The most that a model on the front can lose on the target by being at most t behind another "
        "on every benchmark.",
        "lesson=modulus",
    ),
    Term(
        "Nearly monotone",
        "c",
        "A target whose violations are small. Ours is pulled toward a point behind the front, with "
        "a strength c.",
        "lesson=nearly-monotone",
    ),
    Term(
        "Irreducible error",
        r"\bar\omega(0)",
        "The most that a model on the front can lose on the target even with a tolerance of zero.",
        "lesson=nearly-monotone",
    ),
    Term(
        "Floor",
        "",
        "How far the best model that you search is behind the best of all, on the target. More "
        "samples cannot lower it.",
        "c=6",
    ),
    Term(
        "Lower modulus",
        "",
        "The least that a model gains on the target when it leads another by t or more on every "
        "benchmark.",
        "lesson=all",
    ),
    Term(
        "Worst risk",
        "",
        "A monotone target on which a model's risk is the largest of its benchmark risks.",
        "target=worst",
    ),
    Term(
        "Bad patch",
        "",
        "A mixture that is made worse inside a small circle behind the front.",
        "target=patch",
    ),
]

LESSON = Lesson(
    "monotonicity",
    "Monotonicity",
    "When do good benchmark scores promise a good result on your new task?",
    [one_model, more_benchmarks, mixture, tolerance, modulus_curve, any_mixture, nearly_monotone],
    _TERMS,
)
