"""The lesson on dominance and the front, first among real language models and then on a curve."""

from typing import Any

import numpy as np

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.examples import language_models
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.tradeoffs import is_proper, model_space, proper_share, relations
from paretoscope.core.phrases import count, listed
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Trace
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.common.fronts import LESSON_PS, risk_plane, shape_word
from paretoscope.ui.scenes.tradeoffs.selection import ratio_text
from paretoscope.ui.settings import Slider, Values
from paretoscope.ui.study import Exercise, Finding, Lesson, Term, compared, lesson_step

# The language models' benchmarks, in the order in which the lessons add them.
SUBJECTS = {
    "Winograd": "common sense",
    "TruthfulQA": "truthfulness",
    "GSM8K": "maths problems",
    "HumanEval": "programming",
    "MMLU": "exam questions",
    "HellaSwag": "finishing a story",
    "ARC-C": "school science",
    "XWinograd": "other languages",
}
PAIR = list(SUBJECTS)[:2]
_PADDING = 0.12
_LIMIT = 5.0
_STARTING_P = 2.5
_N_PLACES = 41
MODEL_SLIDER = Slider("model", "Model, from weak to strong", range(1, 61), default=35)
_P_SLIDER = Slider("p", "Shape p", LESSON_PS, default=_STARTING_P)
SCORES_CREDIT = "The scores are from the ObsScaling project."


@lesson_step(
    "risks",
    "Each dot is a model",
    """
    A [benchmark] is a test that every model has already taken. A model's [risk] on it is how
    badly it does there: here, 100 minus its score. Lower is better, so good models lie at the
    lower left.

    Drag the slider to visit the models. Is any one of them best on both benchmarks?
    """,
    [MODEL_SLIDER],
    source="both",
    credit=f"Drawing models by their risks follows the talk. {SCORES_CREDIT}",
)
def one_model(values: Values) -> Frame:
    models, row = language_models(), values["model"] - 1
    risks = models.on(PAIR)
    (x, y), (left, low) = risks[row], _corner()
    guides = plot.line([x, x, left], [low, y, y], theme.INK, width=1, dash="dot")
    traces = [guides, model_dots(risks, slice(None), theme.BEATEN), plot.rings([x], [y], size=17)]
    return Frame(
        {"models": _models_figure(traces, [_name(row)])},
        headline=f"<b>{plain(models.names[row])}</b> has a risk of {x:g}% on common sense and "
        f"{y:g}% on truthfulness.",
    )


def model_dots(
    places: Floats, which: Mask | slice, colour: str, *, size: int = 8, **style: Any
) -> Trace:
    """Some of the language models, each under its name. `places` has every model's x and y."""
    hover = [plain(name) for name in np.array(language_models().names)[which]]
    x, y = places[which].T
    return plot.points(x, y, colour, size=size, hover=hover, **style)


def pair_plane(padding: float) -> dict[str, Any]:
    """The axes of the two benchmarks in `PAIR`."""
    across, up = (plot.padded(column, padding) for column in language_models().on(PAIR).T)
    return plot.plane(
        plot.axis("risk on common sense, in %", across), plot.axis("risk on truthfulness, in %", up)
    )


def _corner() -> list[float]:
    """The picture's lower left corner."""
    return [axis["range"][0] for axis in pair_plane(_PADDING).values()]


def _models_figure(traces: list[Trace], labels: list[Label], caption: str = "") -> Figure:
    title = "Language models on Winograd and TruthfulQA"
    return Figure(title, traces, pair_plane(_PADDING), labels=labels, caption=caption)


def _name(row: int, colour: str = theme.INK) -> Label:
    models = language_models()
    x, y = models.on(PAIR)[row]
    return Label(x, y, plain(models.names[row]), colour)


@lesson_step(
    "dominance",
    "Some models can be dropped",
    f"""
    One model [dominates] another if it is at least as good on every benchmark, and better on
    one. The models that dominate the ringed one lie in the {coloured("shaded corner", theme.BETTER)}.

    Drag to the right, until you find a model whose corner is empty.
    """,
    [MODEL_SLIDER],
    source="both",
    credit=f"Dominance is a standard idea, which the talk builds on. {SCORES_CREDIT}",
)
def dominance(values: Values) -> Frame:
    models, row = language_models(), values["model"] - 1
    risks = models.on(PAIR)
    (x, y), (left, low), better = risks[row], _corner(), relations(risks, row).better
    traces = [
        plot.rectangles(x, y, left, low, theme.BETTER, opacity=0.12),
        model_dots(risks, ~better, theme.BEATEN),
        better_dots(risks, better) | {"name": "dominates the ringed model"},
        plot.rings([x], [y], size=17),
    ]
    name, n_better = f"<b>{plain(models.names[row])}</b>", int(better.sum())
    headline = f"The shaded corner is empty, so no model dominates {name}."
    if n_better:
        rivals = coloured(count(n_better, "model"), theme.BETTER)
        headline = f"{name} is dominated by {rivals}, so you can drop it."
    return Frame({"models": _models_figure(traces, [_name(row)])}, headline=headline)


def better_dots(places: Floats, which: Mask) -> Trace:
    return model_dots(places, which, theme.BETTER, size=9, symbol="triangle-down")


@lesson_step(
    "front",
    "The Pareto front is what remains",
    f"""
    The models that nothing dominates form the [{coloured("Pareto front", theme.FRONT)}](front).
    Each is a trade-off: to do better on one benchmark, you must do worse on another.

    K is the number of benchmarks. Raise it. Each new benchmark is one more way to be good, so
    models may join the front, and none leaves.
    """,
    [Slider("K", "Benchmarks K", range(1, len(SUBJECTS) + 1), default=2)],
    source="both",
    credit=f"The front is a standard idea, which the talk builds on. {SCORES_CREDIT}",
)
def real_front(values: Values) -> Frame:
    """The front on the first K benchmarks, always drawn on the first two."""
    models, chosen = language_models(), list(SUBJECTS)[: values["K"]]
    is_front = models.front(chosen)
    traces = [
        model_dots(models.on(PAIR), ~is_front, theme.BEATEN, name="dominated"),
        model_dots(models.on(PAIR), is_front, theme.FRONT, name="on the Pareto front", size=11),
    ]
    labels = [_name(row, theme.FRONT) for row in np.flatnonzero(is_front).tolist()]
    found = coloured(
        f"{is_front.sum()} {'is' if is_front.sum() == 1 else 'are'} on the front", theme.FRONT
    )
    caption = "Only the risk on common sense counts." if len(chosen) == 1 else ""
    if len(chosen) > 2:
        caption = f"Also counted, but not drawn: {listed(chosen[2:], limit=6)}."
    return Frame(
        {"models": _models_figure(traces, labels, caption)},
        headline=f"With {count(len(chosen), 'benchmark')} and {len(is_front)} models, {found}.",
    )


@lesson_step(
    "shape",
    "Fronts come in different shapes",
    """
    With very many models, the front becomes a curve. The next pages use this ideal front, whose
    [shape p](shape) you can set. Risks now run from 0 to 1.

    Drag p. At 1 the front is flat: what one benchmark gains, the other loses. Below 1 it is
    hollow. Above 1 it bulges, with a bend between two arms, until one model is nearly best on
    both benchmarks.
    """,
    [_P_SLIDER],
    source="ours",
    credit="This family of curves is our choice.",
)
def shape(values: Values) -> Frame:
    p = values["p"]
    risks = Shape("lp", p=p).front(201).risks
    x, y = risks.T
    middle = np.abs(x - y).argmin()
    behind = plot.area([*x, 1.05, 1.05, 0], [*y, 0, 1.05, 1.05], theme.BEATEN, opacity=0.25)
    traces = [
        behind,
        plot.line(x, y, theme.FRONT, width=4),
        plot.points(x[[middle]], y[[middle]], theme.INK, size=12),
    ]
    labels = [
        Label(x[middle], y[middle], "the balanced model"),
        Label(0.9, 0.95, "dominated models", theme.MUTED, "left"),
    ]
    return Frame(
        {"front": _curve_figure(traces, labels)},
        headline=f"The front is {coloured(shape_word(p), theme.FRONT)}. Its balanced model has a risk of "
        f"{risks[middle].mean():.2f} on both benchmarks.",
    )


def _curve_figure(traces: list[Trace], labels: list[Label]) -> Figure:
    return Figure("An ideal front, on two benchmarks", traces, risk_plane(), labels=labels)


@lesson_step(
    "proper",
    "Some trade-offs are poor deals",
    f"""
    Take a model near either end of this front. Moving to its neighbour loses very little on one
    benchmark, and gains a lot on the other. Few people would stay. Such a model is an
    [improper] trade-off.

    We call a model [proper] if no move gains more than {_LIMIT:g} times what it loses. Drag from
    the middle to an end.
    """,
    [Slider("place", "Place along the front", range(1, _N_PLACES + 1), default=_N_PLACES // 2 + 1)],
    source="both",
    credit="Proper and improper trade-offs are the talk's. The ratio and its limit are ours.",
)
def one_trade_off(values: Values) -> Frame:
    space, row = model_space(Shape("lp", p=_STARTING_P)), values["place"] - 1
    (x, y), ratio = space.risks[row], space.ratios[row]
    ring = plot.rings([x], [y], size=19)
    verdict = "a proper trade-off" if is_proper(ratio, _LIMIT) else "an improper trade-off"
    return Frame(
        {
            "front": _curve_figure(
                [*_proper_and_improper(_STARTING_P), ring], [Label(x, y, "this model")]
            )
        },
        headline=f"The best move from here gains <b>{ratio_text(ratio)}×</b> what it loses. "
        f"This model is {coloured(verdict, theme.FRONT)}.",
    )


def _proper_and_improper(p: float) -> list[Trace]:
    space = model_space(Shape("lp", p=p))
    risks, proper = space.risks[: len(space.ratios)], is_proper(space.ratios, _LIMIT)
    x, y = risks.T
    return [
        plot.points(x[proper], y[proper], theme.FRONT, name="proper", size=10),
        plot.rings(x[~proper], y[~proper], theme.FRONT, name="improper", size=9),
    ]


def _change_in_share(values: Values) -> Finding:
    before, after = share_proper(_STARTING_P), share_proper(values["p"])
    return Finding(compared(after, before), f"The share goes from {before:.0%} to {after:.0%}.")


@lesson_step(
    "how-many",
    "How many real contenders are there?",
    """
    Only the [proper] trade-offs are real contenders for your choice. Later you will see that their
    number decides how hard choosing is.
    """,
    [_P_SLIDER],
    source="both",
    credit="That proper trade-offs make the problem hard is the talk's point. The exercise is ours.",
    exercise=Exercise(
        f"What happens to the share of proper trade-offs if p goes from {_STARTING_P:g} to "
        f"{LESSON_PS[-1]:g}?",
        {"more": "It rises", "same": "It stays", "less": "It falls"},
        {"p": LESSON_PS[-1]},
        _change_in_share,
        "Along either arm, a step toward the corner gains a lot and loses almost nothing. "
        "Now drag p to 1, where the front is flat.",
    ),
)
def all_trade_offs(values: Values) -> Frame:
    p = values["p"]
    share = coloured(f"{share_proper(p):.0%} of the models", theme.FRONT)
    note = "Near its ends, a hollow front is so steep or so level that it has poor deals too."
    return Frame(
        {"front": _curve_figure(_proper_and_improper(p), [])},
        headline=f"On this {shape_word(p)} front, {share} are proper trade-offs.",
        notes=[note] if p < 1 and share_proper(p) < 1 else [],
    )


def share_proper(p: float) -> float:
    return proper_share(Shape("lp", p=p), _LIMIT)


_TERMS = [
    Term(
        "Benchmark",
        r"R_k,\ K",
        "A test that every model has already taken. K is how many there are.",
        "lesson=risks",
    ),
    Term(
        "Risk",
        "R",
        "How badly a model does on a task, such as its error rate. Lower is better.",
        "lesson=risks",
    ),
    Term(
        "Dominates",
        "",
        "Is at least as good on every benchmark, and better on at least one.",
        "lesson=dominance",
    ),
    Term(
        "Pareto front, front",
        "",
        "The models that no other model dominates, drawn by their risks.",
        "lesson=front",
    ),
    Term(
        "Pareto set", r"\mathrm{Par}", "The models on the Pareto front, as a set.", "lesson=front"
    ),
    Term(
        "Shape, ℓp curve",
        "p",
        "How our ideal front bends: hollow below 1, flat at 1, and bulging above.",
        "lesson=shape",
    ),
    Term(
        "Proper trade-off, proper",
        "",
        "A front model from which no move gains much more than it loses.",
        "lesson=proper",
    ),
    Term(
        "Improper trade-off, improper",
        "",
        "A front model from which a tiny loss buys a large gain.",
        "lesson=proper",
    ),
    Term(
        "Gain-to-loss ratio",
        "M(h)",
        "How much you can gain on one benchmark for each point that you give up on another.",
        "lesson=proper",
    ),
    Term(
        "Gap",
        "g(h, h')",
        "How far one model is behind another, on the benchmark where it trails most.",
        "lesson=all",
    ),
    Term(
        "Risk space", "", "The picture in which a model's coordinates are its risks.", "lesson=all"
    ),
    Term(
        "Quadratic front",
        "",
        "The front that arises from estimating a mean under squared loss.",
        "front=quadratic",
    ),
]

LESSON = Lesson(
    "tradeoffs",
    "Trade-offs and the Pareto front",
    "Which models can you rule out before you know anything about your own task?",
    [one_model, dominance, real_front, shape, one_trade_off, all_trade_offs],
    _TERMS,
)
