"""What each step says."""

from pathlib import Path

from paretoscope.ui import theme
from paretoscope.ui.markup import coloured
from paretoscope.ui.settings import Slider, steps
from paretoscope.ui.study.exercise import Exercise
from paretoscope.ui.study.lesson import Lesson, Step

from . import real_models, smooth_front
from .smooth_front import LIMIT, N_PLACES, STARTING_P
from .terms import TERMS

_MODEL = Slider("model", "Model, from weak to strong", range(1, 61), default=35)
_SHAPES = (*steps(0.6, 2.0, 0.1), *steps(2.25, 4.0, 0.25), *steps(5.0, 10.0, 1.0))
_SHAPE = Slider("p", "Shape p", _SHAPES, default=STARTING_P)
_SCORES = "The scores are from the ObsScaling project."

_STEPS = [
    Step(
        "risks",
        "Each dot is a model",
        """
        A [benchmark] is a test that every model has already taken. A model's [risk] on it is how
        badly it does there: here, 100 minus its score. Lower is better, so good models lie at the
        lower left.

        Drag the slider to visit the models. Is any one of them best on both benchmarks?
        """,
        [_MODEL],
        real_models.one_model,
        source="both",
        credit=f"Drawing models by their risks follows the talk. {_SCORES}",
    ),
    Step(
        "dominance",
        "Some models can be dropped",
        f"""
        One model [dominates] another if it is at least as good on every benchmark, and better on
        one. The models that dominate the ringed one lie in the {coloured("shaded corner", theme.BETTER)}.

        Drag to the right, until you find a model whose corner is empty.
        """,
        [_MODEL],
        real_models.dominance,
        source="both",
        credit=f"Dominance is a standard idea, which the talk builds on. {_SCORES}",
    ),
    Step(
        "front",
        "The Pareto front is what remains",
        f"""
        The models that nothing dominates form the [{coloured("Pareto front", theme.FRONT)}](front).
        Each is a trade-off: to do better on one benchmark, you must do worse on another.

        K is the number of benchmarks. Raise it. More models join the front, because each new
        benchmark is one more way to be good.
        """,
        [Slider("K", "Benchmarks K", range(1, len(real_models.BENCHMARKS) + 1), default=2)],
        real_models.front,
        source="both",
        credit=f"The front is a standard idea, which the talk builds on. {_SCORES}",
    ),
    Step(
        "shape",
        "Fronts come in different shapes",
        """
        With very many models, the front becomes a curve. The next pages use this ideal front, whose
        [shape p](shape) you can set. Risks now run from 0 to 1.

        Drag p. At 1 the front is flat: what one benchmark gains, the other loses. Below 1 it is
        hollow. Above 1 it bulges, with a bend between two arms, until one model is nearly best on
        both benchmarks.
        """,
        [_SHAPE],
        smooth_front.shape,
        source="ours",
        credit="This family of curves is our choice.",
    ),
    Step(
        "proper",
        "Some trade-offs are poor deals",
        f"""
        Take a model near either end of this front. Moving to its neighbour loses very little on one
        benchmark, and gains a lot on the other. Few people would stay. Such a model is an
        [improper] trade-off.

        We call a model [proper] if no move gains more than {LIMIT:g} times what it loses. Drag from
        the middle to an end.
        """,
        [
            Slider(
                "place", "Place along the front", range(1, N_PLACES + 1), default=N_PLACES // 2 + 1
            )
        ],
        smooth_front.one_deal,
        source="both",
        credit="Proper and improper trade-offs are the talk's. The ratio and its limit are ours.",
    ),
    Step(
        "how-many",
        "How many real contenders are there?",
        """
        Only the [proper] trade-offs are real contenders for your choice. Later you will see that their
        number decides how hard choosing is.
        """,
        [_SHAPE],
        smooth_front.all_deals,
        source="both",
        credit="That proper trade-offs make the problem hard is the talk's point. The exercise is ours.",
        exercise=Exercise(
            "What happens to the share of proper trade-offs if the front bulges much more?",
            {"more": "It rises", "same": "It stays", "less": "It falls"},
            {"p": _SHAPES[-1]},
            smooth_front.change_in_share,
            "Along either arm, a step toward the corner gains a lot and loses almost nothing. "
            "Now drag p to 1, where the front is flat.",
        ),
    ),
]

LESSON = Lesson(
    "tradeoffs",
    "Trade-offs and the Pareto front",
    "Which models can you rule out before you know anything about your own task?",
    _STEPS,
    Path(__file__).with_name("notes.md"),
    TERMS,
)
