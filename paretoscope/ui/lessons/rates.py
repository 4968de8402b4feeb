"""The lesson on learning from a cover: when it saves samples, and what it guarantees."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.learning.learners import DELTA
from paretoscope.core.pareto.learning.risk_bound import mixture_bound
from paretoscope.core.pareto.learning.simulation import SPREAD_WEIGHTS, ExcessSeries, simulate
from paretoscope.core.pareto.learning.single_run import erm_run, posterior
from paretoscope.core.pareto.learning.tasks import smooth_task
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.fronts import risk_plane
from paretoscope.ui.scenes.explore import (
    FRONT_ONLY_SETTINGS,
    front_against_all,
    front_only_scene,
)
from paretoscope.ui.scenes.rates.learners import LEARNER_STYLES, VERBS
from paretoscope.ui.scenes.rates.weights import curve_figure, weights_headline
from paretoscope.ui.settings import Slider, Values, steps
from paretoscope.ui.study import Exercise, Finding, Lesson, Term, lesson_step
from paretoscope.ui.workspace import Workspace

SHAPE = Shape("lp", p=6)
T = 0.03
_LEARNERS = ("pareto", "all")
NS = (
    *sorted({round(m * 10**power) for power in range(4) for m in (1, 1.5, 2, 3, 4, 5, 7)}),
    10_000,
)
WS = steps(0.0, 1.0, 0.05)
FEW = 10
"""The number of samples in the step that varies the target."""
_ONE_RUN_W = 0.75
_FEW_NS = tuple(n for n in NS if n <= 20)
_OUTCOMES = {"pareto": "Pareto ERM", "all": "ERM on all models", "level": "Neither"}
_WINNERS = {1: "pareto", -1: "all", 0: "level"}
_BAR_TOP = 0.08
Excess = Callable[[str], ExcessSeries]
_GUARANTEE_N = 100
_MODELS = smooth_task(SHAPE).models
_COVER_SIZES = (*range(1, 11), 12, 14, 17, 20, 25, 30, 40, 50, 60, 80)


def _tolerances() -> tuple[float, ...]:
    """The least t for each of `_COVER_SIZES`, then a few beyond. Other values of t would add sawteeth."""
    radii = (_MODELS.solver.best(size).radius for size in _COVER_SIZES)
    return tuple(sorted({math.ceil(1e4 * radius) / 1e4 for radius in radii} | {0.14, 0.17, 0.2}))


_TS = _tolerances()
_PARETO = f"[{coloured('Pareto ERM', theme.COVER)}](pareto erm)"
_ONE_RUN = "This is a single run, so luck can make a larger n do worse."
_SIMULATED = "Pareto ERM is the talk's. The front, the targets and the simulation are ours."


@lesson_step(
    "luck",
    "The rule to beat is called ERM",
    f"""
    Back to the opening question. There you tried every model on n [samples], and kept the one
    with the fewest mistakes. That rule is called [ERM], for empirical risk minimisation.

    Raise n, and see how many samples ERM needs to get near the
    {coloured("best model", theme.TARGET)}. Can the front and its cover bring the [excess risk]
    down sooner?
    """,
    [Slider("n", "Samples n", NS[NS.index(3) :], default=5)],
    source="both",
    credit="ERM and excess risk are standard ideas, which the talk builds on. The simulation is ours.",
)
def one_erm_run(values: Values) -> Frame:
    n = values["n"]
    run = erm_run(smooth_task(SHAPE, w=_ONE_RUN_W), n)
    x, y, chosen, best = run.risks, run.empirical, run.chosen, run.best
    figure = Figure(
        f"{len(x)} models, tried on the same samples",
        [
            plot.line([0, 1], [0, 1], theme.BEATEN, width=1, dash="dot"),
            plot.points(x, y, theme.tint(theme.MUTED, 0.45), size=6),
            plot.stars(x[[best]], y[[best]], size=17),
            plot.rings(x[[chosen]], y[[chosen]], size=20),
        ],
        plot.plane(
            plot.axis("true risk on the target", (0, 1)),
            plot.axis("risk on the samples", (-0.07, 1.05)),
        ),
        labels=[
            Label(x[chosen] + 0.012, y[chosen], "ERM's choice"),
            Label(x[best] - 0.008, y[best], "best", theme.TARGET, "left"),
        ],
        caption="On the dotted line, the samples tell the truth. Below it, a model has been lucky.",
    )
    best_model = coloured("best model", theme.TARGET)
    excess = round(x[chosen], 4) - round(x[best], 4)
    verdict = (
        f"ERM chooses a model with a true risk of {x[chosen]:.4f}. The {best_model} has "
        f"{x[best]:.4f}, so the excess risk is <b>{f'{excess:.4f}' if excess else 'under 0.0001'}</b>"
        if run.excess
        else f"ERM finds the {best_model}, so the excess risk is 0"
    )
    headline = f"With {count(n, 'sample')}, {verdict}."
    return Frame({"models": figure}, headline=headline, notes=[_ONE_RUN])


@lesson_step(
    "front-only",
    "First, try only the front",
    f"""
    If the target is [monotone], its best model lies on the [{coloured("front", theme.FRONT)}](front).
    So you can leave out the dominated models for free, and none of them can win by luck.

    Here are the language models again. Drag n. With many samples, it hardly matters whether the
    dominated models compete.
    """,
    FRONT_ONLY_SETTINGS,
    source="both",
    credit="Searching only the front is the talk's idea. The scores are from the ObsScaling project, "
    "and the simulation is ours.",
    on_table=front_only_scene,
)
def front_only(values: Values) -> Frame:
    return front_against_all(_language_models(), values)


@cache
def _language_models() -> Workspace:
    return Workspace.example("llm")


@lesson_step(
    "pareto-erm",
    "A short list gives luck less room",
    f"""
    Return to an ideal front. {_PARETO} tries only the models of the [Pareto cover]. They are
    few, and they are good trade-offs, so even a wrong choice does little harm.

    The curves average many runs, on many different [mixtures](mixture). Drag n: Pareto ERM's
    lead is largest when samples are fewest.
    """,
    [Slider("n", "Samples n", _FEW_NS, default=3)],
    source="both",
    credit=_SIMULATED,
)
def few_samples(values: Values) -> Frame:
    n = values["n"]
    layout = plot.plane(
        plot.axis("target samples n", (0, _FEW_NS[-1] + 1)),
        plot.axis("mean excess risk", (0, 0.17)),
    )
    return Frame(
        {"front": _front_figure(None), "excess": _curves_figure(n, _FEW_NS[-1], layout)},
        headline=_headline(f"With {count(n, 'sample')}", _mean_over_targets, NS.index(n)),
    )


def _front_figure(w: float | None) -> Figure:
    """All models and the cover, and the best model for the target `w` if one is given."""
    task = smooth_task(SHAPE, w=0.5 if w is None else w)
    risks = task.models.risks
    cover = risks[task.models.cover(T).indices]
    traces = [
        plot.points(risks[:, 0], risks[:, 1], theme.BEATEN, name="a model", size=5),
        plot.diamonds(cover[:, 0], cover[:, 1], size=12),
    ]
    top = cover[cover[:, 1].argmax()]
    labels = [Label(top[0], top[1], "Pareto cover", theme.COVER)]
    if w is not None:
        x, y = risks[task.excess.argmin()]
        traces.append(plot.stars([x], [y], size=18))
        labels.insert(0, Label(x + 0.02, y + 0.03, "best model", theme.TARGET))
    title = f"The cover holds {len(cover)} of {len(risks)} models"
    return Figure(title, traces, risk_plane(), labels=labels)


def _curves_figure(n: int, last_n: int, layout: dict[str, object]) -> Figure:
    """Both learners' curves as far as `last_n`, with a dot at `n`."""
    at, end = NS.index(n), NS.index(last_n) + 1
    traces, labels = [], []
    for learner, side in zip(_LEARNERS, ("below", "right"), strict=True):
        style, mean = LEARNER_STYLES[learner], _mean_over_targets(learner).mean
        traces += plot.curve_with_dot(NS, mean, at, style.colour, end=end)
        place = min(2, end - 1)
        height = mean[place] * (0.82 if side == "below" else 1.05)
        labels.append(Label(NS[place], height, style.name, style.colour, side))
    return Figure("The mean over many runs and targets", traces, layout, labels=labels)


@cache
def _mean_over_targets(learner: str) -> ExcessSeries:
    """A learner's excess risk at each of `NS`, averaged over the mixtures."""
    tasks = [smooth_task(SHAPE, w=w) for w in SPREAD_WEIGHTS]
    return ExcessSeries.of(NS, [simulate(tasks, learner, NS, t=T)])


def _headline(start: str, excess: Excess, at: int) -> str:
    sign, mine, theirs = _compared(excess, at)
    pareto, everything = (LEARNER_STYLES[learner].markup for learner in _LEARNERS)
    return f"{start}, {pareto} {VERBS[sign]} {everything}: its excess risk is {mine}, against {theirs}."


def _compared(excess: Excess, at: int) -> tuple[int, str, str]:
    """The sign of Pareto ERM's gain at one place of the series, and both excess risks."""
    pareto, everything = map(excess, _LEARNERS)
    sign = int(pareto.gain_over(everything).sign[at])
    return sign, number(pareto.mean[at], 2), number(everything.mean[at], 2)


def _winner_at_n(values: Values) -> Finding:
    return _finding(_mean_over_targets, NS.index(values["n"]))


@lesson_step(
    "many-samples",
    "Does the lead last?",
    f"""
    These are the same two curves. Each grid line now marks a factor of ten, to make room for many
    more samples. {_PARETO} keeps the same cover throughout.
    """,
    [Slider("n", "Samples n", NS, default=7)],
    source="both",
    credit=_SIMULATED,
    exercise=Exercise(
        f"Which does better with {NS[-1]:,} samples?",
        _OUTCOMES,
        {"n": NS[-1]},
        _winner_at_n,
        "The very best model is seldom in the cover, and no number of samples finds a model "
        "that is not on the list.",
    ),
)
def many_samples(values: Values) -> Frame:
    n = values["n"]
    layout = plot.plane(
        plot.axis("target samples n", (0.8, 1.3 * NS[-1]), log=True, tickformat=","),
        plot.axis("mean excess risk", (3e-4, 0.3), log=True),
    )
    return Frame(
        {"excess": _curves_figure(n, n, layout)},
        headline=_headline(f"With {count(n, 'sample')}", _mean_over_targets, NS.index(n)),
    )


def _finding(excess: Excess, at: int) -> Finding:
    sign, mine, theirs = _compared(excess, at)
    return Finding(
        _WINNERS[sign], f"There Pareto ERM has an excess risk of {mine}, against {theirs}."
    )


def _winner_at_w(values: Values) -> Finding:
    return _finding(_by_target, WS.index(values["w"]))


@lesson_step(
    "one-sided",
    "Does it help on every target?",
    f"""
    Go back to {FEW} samples, and look at one target at a time. At w = 0.5 both benchmarks count
    equally, and the {coloured("best model", theme.TARGET)} lies in the middle of the front.
    """,
    [Slider("w", "Weight w of benchmark 1", WS, default=0.5)],
    source="ours",
    credit="That a Pareto cover loses on one-sided targets is our finding.",
    exercise=Exercise(
        "Which does better at w = 1, where only benchmark 1 counts?",
        _OUTCOMES,
        {"w": 1.0},
        _winner_at_w,
        "The best model is then at an end of the front, which the cover leaves out on purpose. "
        "Drag w to see where the cover wins.",
    ),
)
def one_target(values: Values) -> Frame:
    w = values["w"]
    bars, labels = [], []
    for place, learner in enumerate(_LEARNERS):
        style, height = LEARNER_STYLES[learner], _by_target(learner).mean[WS.index(w)]
        bars.append(plot.rectangles(place - 0.3, 0, place + 0.3, height, style.colour, opacity=0.8))
        labels.append(Label(place, height, style.name, style.colour, "above"))
    layout = plot.plane(
        plot.axis("", (-0.6, 1.6), showgrid=False, **plot.NO_TICKS),
        plot.axis("mean excess risk", (0, _BAR_TOP)),
    )
    return Frame(
        {
            "front": _front_figure(w),
            "excess": Figure(f"This target, with {FEW} samples", bars, layout, labels=labels),
        },
        headline=_headline(f"At w = {w:g}", _by_target, WS.index(w)),
    )


@cache
def _by_target(learner: str) -> ExcessSeries:
    """A learner's excess risk with `FEW` samples, at each of `WS`."""
    curves = [simulate(smooth_task(SHAPE, w=w), learner, [FEW], t=T) for w in WS]
    return ExcessSeries.of(WS, curves)


@lesson_step(
    "guarantee",
    "The guarantee adds two costs",
    f"""
    Pareto ERM's excess risk is at most the sum of two costs.
    {coloured("The cover", theme.TARGET)} costs the [modulus] ω̄(t), which for a mixture is at most t.
    {coloured("Luck", theme.MUTED)} costs more, the more models N the cover has. This [guarantee]
    may fail with a small chance δ, here {DELTA:.0%}.

    Raise t. One cost rises, and the other falls until a single model is left. Find the lowest sum.
    """,
    [Slider("t", "Tolerance t", _TS, default=_TS[3])],
    source="both",
    credit="The theorem is the talk's, which states it without constants. The constants are ours.",
    formula=r"\text{excess} \le \bar\omega(t) + \sqrt{2 \log(2N/\delta) / n}",
)
def two_costs(values: Values) -> Frame:
    t, at = values["t"], _TS.index(values["t"])
    bound = mixture_bound(_TS, [len(_MODELS.cover(each).indices) for each in _TS], _GUARANTEE_N)
    cover, luck, total, best = bound.approximation, bound.estimation, bound.total, bound.best
    t_axis = plot.axis("tolerance t", (0.8 * _TS[0], 1.2 * _TS[-1]), log=True, dtick=1)
    parts = Figure(
        "The two costs",
        [
            plot.line(_TS, cover, theme.TARGET, width=3),
            plot.line(_TS, luck, theme.MUTED, width=3),
            plot.points([t], cover[[at]], theme.TARGET, size=12),
            plot.points([t], luck[[at]], theme.MUTED, size=12),
        ],
        plot.plane(t_axis, plot.axis("excess risk", (-0.01, 1.15 * luck.max()))),
        labels=[
            Label(_TS[-4], cover[-4], "cost of the cover", theme.TARGET, "left"),
            Label(
                _TS[len(_TS) // 2], luck[len(_TS) // 2] - 0.02, "cost of luck", theme.MUTED, "below"
            ),
        ],
    )
    both = Figure(
        f"Their sum, with {_GUARANTEE_N} samples",
        [
            plot.line(_TS, total, theme.COVER, width=3),
            plot.rings([_TS[best]], total[[best]], theme.COVER, size=20),
            plot.points([t], total[[at]], theme.COVER, size=12),
        ],
        plot.plane(t_axis, plot.axis("guaranteed excess risk", plot.padded(total, 0.15))),
        labels=[Label(_TS[best], total[best] - 0.004, "best t", theme.COVER, "below")],
        caption="This axis does not start at zero.",
    )
    verdict = "This t is the best." if at == best else f"The best t is {_TS[best]:g}."
    return Frame(
        {"parts": parts, "sum": both},
        headline=f"A cover of {count(int(bound.sizes[at]), 'model')} guarantees an excess risk of "
        f"at most {coloured(f'{total[at]:.3f}', theme.COVER)}. {verdict}",
    )


@lesson_step(
    "weights",
    "You need not pick just one",
    f"""
    [{coloured("Exponential weights", theme.MU)}](exponential weights) keep every model on the
    front, and average them. The weights start as the density μ, which favours balanced trade-offs.
    Each error on a sample then shrinks that model's weight, at a pace λ (“lambda”).

    Raise n, and watch the weight gather around the {coloured("best model", theme.TARGET)}. This
    rule has the same kind of guarantee.
    """,
    [Slider("n", "Samples n", NS, default=30)],
    source="both",
    credit="The learner is the talk's. The simulation, and how fast weights shrink, are ours.",
    formula=r"\text{weight} = \text{constant} \cdot \mu \cdot e^{-\lambda \cdot \text{sample risk}}",
)
def one_posterior(values: Values) -> Frame:
    found = posterior(SHAPE, values["n"], w=_ONE_RUN_W, t=T)
    figure = replace(curve_figure(found), title="One run: a longer stroke is a larger weight")
    return Frame({"front": figure}, headline=weights_headline(found, values["n"]), notes=[_ONE_RUN])


_TERMS = [
    Term("Learner", "", "A rule that uses samples of the target to choose a model.", "lesson=luck"),
    Term(
        "ERM",
        "",
        "Empirical risk minimisation: try the models on the samples, and keep the one that does best there.",
        "lesson=luck",
    ),
    Term(
        "Pareto ERM",
        "",
        "Try only the models of the Pareto cover on the samples, and keep the one that does best.",
        "lesson=pareto-erm",
    ),
    Term(
        "Guarantee, bound",
        "",
        "A limit on the excess risk that is proved to hold, except with a small chance δ.",
        "lesson=guarantee",
    ),
    Term(
        "Exponential weights",
        r"\rho",
        "A learner that averages many models, and gives less weight to those that err on the samples.",
        "lesson=weights",
    ),
    Term(
        "Prior", r"\pi", "The weights that models have before any sample is seen.", "lesson=weights"
    ),
    Term(
        "Temperature",
        r"\lambda",
        "How strongly errors on the samples shrink a model's weight.",
        "view=weights",
    ),
    Term(
        "Adaptive ERM",
        "",
        "A learner that tries the front, and more of the models behind it as the samples grow in number.",
        "view=floor",
    ),
    Term(
        "Rate",
        "",
        "How fast the excess risk falls as samples are added, leaving out constant factors.",
        "view=bound",
    ),
    Term(
        "Strongly convex",
        "",
        "Said of a loss that curves upward at least as much as a parabola does.",
        "view=fast",
    ),
    Term(
        "Fast rate",
        "",
        "An excess risk that falls like 1/n with n samples. The usual, slow rate is 1/√n.",
        "view=fast",
    ),
]

LESSON = Lesson(
    "rates",
    "Learning with few samples",
    "When does it pay to test only a cover of the front on your new task?",
    [one_erm_run, front_only, few_samples, many_samples, one_target, two_costs, one_posterior],
    _TERMS,
)
