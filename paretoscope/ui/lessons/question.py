"""The opening lesson: why a few samples choose badly among many models, and better among a few."""

from dataclasses import replace

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.example_runs import REPETITIONS, Outcome, choose_once, run_erm
from paretoscope.core.examples import example_items
from paretoscope.core.phrases import count
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.digits import task_choice, task_digit, task_sentence
from paretoscope.ui.scenes.question import (
    FEW_T,
    N_STOPS,
    costs_figure,
    fewer_headline,
    outcome_curves,
)
from paretoscope.ui.settings import Slider, Values
from paretoscope.ui.study import Exercise, Finding, Lesson, Term, lesson_step

TASK = "photo"
_MAX_SAMPLES = 30
LUCK_N = 8
_WITH_DIGIT = (1, 3.4)
"""The widths of the digit's column and the figure's."""
_MAX_ERROR = 83
_LETTERS = "ABCDEF"
# The places of the six models among all, from the best on the task.
_RANKS = [110, 30, 170, 0, 200, 70]
_MAX_EXCESS = 68
_MAX_MEAN = 19
_N_SLIDER = Slider("n", "Samples n", N_STOPS, default=LUCK_N)
_TASK_CHOICE = replace(task_choice(), help="")
_DIGITS_CREDIT = "We trained the digit classifiers."


@lesson_step(
    "new-task",
    "Trained models meet a new task",
    f"""
    A blood test moves to another hospital. A language model meets another kind of text. You have
    many trained [models](model), but little data from the new task, the
    [{coloured("target", theme.TARGET)}](target). Which model should you use?

    Our models read handwritten digits, and the new task distorts the digits. Try all three tasks.
    The model that is best on clean digits never stays the best.
    """,
    [_TASK_CHOICE],
    source="both",
    credit=f"The question and its applications are the talk's. {_DIGITS_CREDIT}",
)
def new_task(values: Values) -> Frame:
    task = values["task"]
    clean, new = (100 * example_items().errors[name].mean(axis=1) for name in ("clean", task))
    old, best = int(clean.argmin()), int(new.argmin())
    figure = Figure(
        f"Each dot is one of {len(clean)} models",
        _models(clean, new, old, best),
        plot.plane(
            plot.axis("errors on clean digits, in %", (0, 1.05 * clean.max())),
            plot.axis("errors on the new task, in %", (0, _MAX_ERROR)),
        ),
        labels=[
            Label(clean[old], new[old], "<b>best on clean digits</b>"),
            Label(clean[best], new[best], "<b>best on the new task</b>", theme.TARGET),
        ],
    )
    return Frame(
        {"digit": task_digit(task), "models": figure},
        headline=f"{task_sentence(task)} The best model on clean digits now gets "
        f"<b>{new[old]:.1f}%</b> wrong, and another only {coloured(f'{new[best]:.1f}%', theme.TARGET)}.",
        columns=_WITH_DIGIT,
    )


def _models(x: Floats, y: Floats, ringed: int, best: int) -> list[Trace]:
    return [
        plot.points(x, y, theme.BEATEN, size=6),
        plot.stars(x[[best]], y[[best]], size=18),
        plot.rings(x[[ringed]], y[[ringed]], size=17),
    ]


@lesson_step(
    "samples",
    "You choose by a few samples",
    f"""
    You cannot see those error rates. You only have n [samples]: digits from the new task, here
    “photo”, whose right answers you know. Each one takes work to label, so n is small.

    Try every model on them, and keep the one with the fewest {coloured("mistakes", theme.ALERT)}.
    Drag n. With few samples, the models are hard to tell apart.
    """,
    [Slider("n", "Samples n", range(1, _MAX_SAMPLES + 1), default=LUCK_N)],
    source="both",
    credit=f"Choosing by the samples is the standard method, which the talk builds on. {_DIGITS_CREDIT}",
)
def samples(values: Values) -> Frame:
    n, ranked = values["n"], np.argsort(example_items().errors[TASK].sum(axis=1), kind="stable")
    choice = choose_once(TASK, n, rows=ranked[_RANKS])
    totals, at = choice.mistakes.sum(axis=1), choice.chosen
    (right_y, right_x), (wrong_y, wrong_x) = (
        np.nonzero(~choice.mistakes),
        np.nonzero(choice.mistakes),
    )
    traces = [
        plot.rectangles(
            0.3,
            at - 0.35,
            _MAX_SAMPLES + 3,
            at + 0.35,
            theme.INK,
            name="your choice",
            opacity=0.06,
            edge=1,
        ),
        plot.points(right_x + 1, right_y, theme.BEATEN, name="read correctly", size=7),
        plot.points(wrong_x + 1, wrong_y, theme.ALERT, name="a mistake", size=9, symbol="x"),
    ]
    figure = Figure(
        "Six of the models, tried on your samples",
        traces,
        plot.plane(
            plot.axis("sample", (0, _MAX_SAMPLES + 3.3), tickvals=[1, 10, 20, 30]),
            plot.axis(
                "model",
                (len(_LETTERS) - 0.5, -0.5),
                tickvals=list(range(len(_LETTERS))),
                ticktext=list(_LETTERS),
            ),
        ),
        labels=[
            Label(n + 0.2, row, f"<b>{total}</b>", theme.ALERT) for row, total in enumerate(totals)
        ],
    )
    n_tied = int((totals == totals[at]).sum())
    mistakes = coloured(count(int(totals[at]), "mistake"), theme.ALERT)
    verdict = f"you choose <b>model {_LETTERS[at]}</b>, which makes {mistakes}"
    if n_tied > 1:
        verdict = (
            f"{n_tied} models tie at {mistakes}. You draw lots, and get <b>model {_LETTERS[at]}</b>"
        )
    return Frame({"samples": figure}, headline=f"With {count(n, 'sample')}, {verdict}.")


@lesson_step(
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
    source="ours",
    credit=f"This picture of a well-known effect is ours. {_DIGITS_CREDIT}",
)
def luck(values: Values) -> Frame:
    choice = choose_once(TASK, LUCK_N, seed=values["draw"])
    totals, true = choice.mistakes.sum(axis=1), 100 * choice.risks
    chosen, best = choice.chosen, choice.best
    # Spreading each column sideways keeps its dots apart.
    x = totals + np.random.default_rng(0).uniform(-0.2, 0.2, len(totals))
    figure = Figure(
        f"Each dot is one of {len(true)} models",
        _models(x, true, chosen, best),
        plot.plane(
            plot.axis(f"mistakes on your {LUCK_N} samples", (-0.5, LUCK_N + 0.5), dtick=1),
            plot.axis("true error rate, in %", (0, _MAX_ERROR)),
        ),
        labels=[
            Label(x[chosen], true[chosen], "<b>your choice</b>"),
            Label(x[best], true[best], "<b>the best model</b>", theme.TARGET),
        ],
    )
    rest = f"while the best model's is {coloured(f'{true[best]:.1f}%', theme.TARGET)}"
    if true[chosen] == true[best]:
        rest = "and this time no model is better"
    return Frame(
        {"models": figure},
        headline=f"Your choice makes {count(int(totals[chosen]), 'mistake')} on these samples. Its "
        f"true error rate is <b>{true[chosen]:.1f}%</b>, {rest}.",
    )


@lesson_step(
    "excess-risk",
    "Excess risk is the price of luck",
    """
    Your [excess risk] is the error rate of your choice, minus that of the best model. If yours
    gets 15% wrong and the best gets 8% wrong, it is 7 points.

    Each dot is one choice, made from fresh samples. Raise n, and watch the dots sink. More samples
    cure bad luck, but you may not have them.
    """,
    [_N_SLIDER],
    source="both",
    credit=f"A small excess risk is the talk's goal. {_DIGITS_CREDIT}",
    formula=r"\text{excess risk} = \text{your error} - \text{lowest error}",
)
def excess(values: Values) -> Frame:
    n = values["n"]
    outcome = run_erm("all", TASK, n)
    mean, ends = 100 * outcome.mean, [0, REPETITIONS + 1]
    figure = Figure(
        f"The same choice, made {REPETITIONS} times with fresh samples",
        [
            plot.points(np.arange(1, REPETITIONS + 1), 100 * outcome.excess, theme.BEATEN, size=6),
            plot.line(ends, [0, 0], theme.TARGET, width=1.5),
            plot.line(ends, [mean, mean], theme.INK, width=3),
        ],
        plot.plane(
            plot.axis("repetition", ends), plot.axis("excess risk, in points", (-5, _MAX_EXCESS))
        ),
        labels=[
            Label(REPETITIONS / 2, mean, "<b>the average</b>", side="above"),
            Label(REPETITIONS / 2, 0, "the best model", theme.TARGET, "below"),
        ],
    )
    return Frame(
        {"excess": figure},
        headline=f"With {count(n, 'sample')}, your choice has an excess risk of <b>{mean:.1f}</b> "
        "points on average.",
    )


def _better_list(values: Values) -> Finding:
    everything, few = _both(values["n"])
    return Finding(
        {1: "few", 0: "same", -1: "all"}[int(few.gain_over(everything).sign)],
        f"The excess risk is {100 * few.mean:.1f} points with the list, and "
        f"{100 * everything.mean:.1f} without.",
    )


@lesson_step(
    "short-list",
    "What if fewer models compete?",
    f"""
    The models have already taken other tests. From those scores alone, we made a
    {coloured("short list", theme.COVER)}. With many samples, it hardly matters whether you choose
    from the list or from all the models.
    """,
    [replace(_N_SLIDER, default=N_STOPS[-1], plays=(N_STOPS[-1], N_STOPS[0]))],
    source="both",
    credit="Shrinking the set of models is the talk's idea. The exercise is ours.",
    exercise=Exercise(
        "With only 5 samples, which gives the lower excess risk?",
        {"all": "All the models", "same": "Neither", "few": "The short list"},
        {"n": 5},
        _better_list,
        "The list leaves out most of the poor models, so they cannot win by luck.",
    ),
)
def short_list(values: Values) -> Frame:
    everything, few = _both(values["n"])
    bars = [
        (0, 100 * everything.mean, theme.MUTED),
        (1, 100 * few.mean, theme.COVER),
    ]
    names = [f"all {everything.size} models", f"a list of {few.size}"]
    figure = Figure(
        "How far your choice is behind the best model",
        [
            plot.rectangles(at - 0.3, 0, at + 0.3, height, colour, opacity=0.85)
            for at, height, colour in bars
        ],
        plot.plane(
            plot.axis("you choose among", (-0.7, 1.7), tickvals=[0, 1], ticktext=names),
            plot.axis("average excess risk, in points", (0, _MAX_MEAN)),
        ),
        labels=[Label(at, y, f"<b>{y:.1f}</b>", colour, "above") for at, y, colour in bars],
    )
    return Frame({"bars": figure}, headline=fewer_headline(everything, few, values["n"]))


def _both(n: int) -> tuple[Outcome, Outcome]:
    return run_erm("all", TASK, n), run_erm("cover", TASK, n, t=FEW_T)


@lesson_step(
    "how-short",
    "How short can the list be?",
    """
    A list can also leave out the best model, and then no number of samples helps. Raise n: a
    single model never improves. Keep n high, and switch to “dropout”: there even the list of ten
    falls behind.

    So when do old scores say something about a new task, and how few models can you safely keep?
    The next pages answer that.
    """,
    [_N_SLIDER, _TASK_CHOICE],
    source="both",
    credit=f"How far the set of models can shrink is the talk's question. {_DIGITS_CREDIT}",
)
def too_short(values: Values) -> Frame:
    n, task = values["n"], values["task"]
    everything, few, one = outcome_curves(task)
    now = N_STOPS.index(n)
    parts = [
        f"{coloured(f'{100 * curve[now].mean:.1f}', colour)} {name}"
        for curve, colour, name in (
            (everything, theme.MUTED, f"points with all {everything[now].size} models"),
            (few, theme.COVER, f"with a list of {few[now].size}"),
            (one, theme.INK, "with a single model"),
        )
    ]
    return Frame(
        {"digit": task_digit(task), "cost": costs_figure(everything, few, one, n)},
        headline=f"At {count(n, 'sample')}, the excess risk is {parts[0]}, {parts[1]}, and {parts[2]}.",
        columns=_WITH_DIGIT,
    )


_TERMS = [
    Term(
        "Model",
        r"h,\ H",
        "A trained predictor, which you can run but not change. H is the set that you choose from.",
        "lesson=new-task",
    ),
    Term(
        "Target, new task",
        "Q",
        "The task that you care about, and from which you have only a little data.",
        "lesson=new-task",
    ),
    Term(
        "Samples, sample",
        "n",
        "Examples from the new task whose right answers you know. n is how many you have.",
        "lesson=samples",
    ),
    Term(
        "Excess risk",
        r"\mathcal{E}_Q",
        "How much worse your chosen model does on the new task than the best model would.",
        "lesson=excess-risk",
    ),
]

LESSON = Lesson(
    "question",
    "How few models do you need to try?",
    "You have many trained models, a new task, and only a few samples from it to choose by.",
    [new_task, samples, luck, excess, short_list, too_short],
    _TERMS,
)
