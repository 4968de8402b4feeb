"""What each step says."""

from dataclasses import replace
from pathlib import Path

from paretoscope.ui import theme
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.funnel import task_choice
from paretoscope.ui.scenes.question.settings import N_STOPS
from paretoscope.ui.settings import Slider
from paretoscope.ui.study.exercise import Exercise
from paretoscope.ui.study.lesson import Lesson, Step

from . import many_choices, one_choice
from .one_choice import LUCK_N, MAX_SAMPLES
from .terms import TERMS

_N = Slider("n", "Samples n", N_STOPS, default=LUCK_N)
_TASK = replace(task_choice(), help="")
_DIGITS = "We trained the digit classifiers."

_STEPS = [
    Step(
        "new-task",
        "Trained models meet a new task",
        f"""
        A blood test moves to another hospital. A language model meets another kind of text. You have
        many trained [models](model), but little data from the new task, the
        [{coloured("target", theme.TARGET)}](target). Which model should you use?

        Our models read handwritten digits, and the new task distorts the digits. Try all three tasks.
        The model that is best on clean digits never stays the best.
        """,
        [_TASK],
        one_choice.new_task,
        source="both",
        credit=f"The question and its applications are the talk's. {_DIGITS}",
    ),
    Step(
        "samples",
        "You choose by a few samples",
        f"""
        You cannot see those error rates. You only have n [samples]: digits from the new task, here
        “photo”, whose right answers you know. Each one takes work to label, so n is small.

        Try every model on them, and keep the one with the fewest {coloured("mistakes", theme.ALERT)}.
        Drag n. With few samples, the models are hard to tell apart.
        """,
        [Slider("n", "Samples n", range(1, MAX_SAMPLES + 1), default=LUCK_N)],
        one_choice.samples,
        source="both",
        credit=f"Choosing by the samples is the standard method, which the talk builds on. {_DIGITS}",
    ),
    Step(
        "luck",
        "Among many models, some get lucky",
        f"""
        Now all the models compete on {LUCK_N} samples. You choose from the leftmost column, where the
        mistakes are fewest. You would like the {coloured("lowest dot", theme.TARGET)}, but heights are
        hidden from you.

        Drag the slider to draw other samples. Mediocre models keep landing in that column by luck,
        and you often choose one of them.
        """,
        [Slider("draw", "Draw of the samples", range(1, 31), default=1)],
        one_choice.luck,
        source="ours",
        credit=f"This picture of a well-known effect is ours. {_DIGITS}",
    ),
    Step(
        "excess-risk",
        "Excess risk is the price of luck",
        """
        Your [excess risk] is the error rate of your choice, minus that of the best model. If yours
        gets 15% wrong and the best gets 8% wrong, it is 7 points.

        Each dot is one choice, made from fresh samples. Raise n, and watch the dots sink. More samples
        cure bad luck, but you may not have them.
        """,
        [_N],
        many_choices.excess,
        source="both",
        credit=f"A small excess risk is the talk's goal. {_DIGITS}",
        formula=r"\text{excess risk} = \text{your error} - \text{lowest error}",
    ),
    Step(
        "short-list",
        "What if fewer models compete?",
        f"""
        The models have already taken other tests. From those scores alone, we made a
        {coloured("short list", theme.COVER)}. With many samples, it hardly matters whether you choose
        from the list or from all the models.
        """,
        [replace(_N, default=N_STOPS[-1], plays=(N_STOPS[-1], N_STOPS[0]))],
        many_choices.short_list,
        source="both",
        credit="Shrinking the set of models is the talk's idea. The exercise is ours.",
        exercise=Exercise(
            "With only 5 samples, which gives the lower excess risk?",
            {"all": "All the models", "same": "Neither", "few": "The short list"},
            {"n": 5},
            many_choices.better_list,
            "The list leaves out most of the poor models, so they cannot win by luck.",
        ),
    ),
    Step(
        "how-short",
        "How short can the list be?",
        """
        A list can also leave out the best model, and then no number of samples helps. Raise n: a
        single model never improves. Keep n high, and switch to “dropout”: there even the list of ten
        falls behind.

        So when do old scores say something about a new task, and how few models can you safely keep?
        The next pages answer that.
        """,
        [_N, _TASK],
        many_choices.too_short,
        source="both",
        credit=f"How far the set of models can shrink is the talk's question. {_DIGITS}",
    ),
]

LESSON = Lesson(
    "question",
    "How few models do you need to try?",
    "You have many trained models, a new task, and only a few samples from it to choose by.",
    _STEPS,
    Path(__file__).with_name("notes.md"),
    TERMS,
)
