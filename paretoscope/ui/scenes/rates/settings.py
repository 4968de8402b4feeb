"""The controls of the page on rates. Each is shown only in the views that use it."""

from dataclasses import replace

from paretoscope.core.examples import example_items
from paretoscope.ui.scenes.common import fronts
from paretoscope.ui.settings import Choice, Setting, Several, Slider, steps

from .learners import LEARNER_STYLES
from .tolerances import T_STOPS
from .views import VIEWS

_MANTISSAS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8)
N_STOPS = (*sorted({round(m * 10**power) for power in range(5) for m in _MANTISSAS}), 100_000)
GOALS = (*(round(m / 10**power, 6) for power in (3, 2) for m in _MANTISSAS), 0.1)


def page_settings() -> list[Setting]:
    example = example_items()
    controls: list[Setting] = [
        Slider(
            "n",
            "Samples n",
            N_STOPS,
            default=20,
            help="How many examples of the target a learner sees.",
        ),
        Slider(
            "t",
            "Tolerance t",
            T_STOPS,
            default=0.03,
            help="A larger tolerance gives a smaller cover. With many benchmarks, a small t is not on "
            "offer, because the sampled front is too coarse for it.",
        ),
        Slider(
            "w",
            "Weight w",
            steps(0.0, 1.0, 0.01),
            clears=("targets",),
            help="The first benchmark's share of the target. The others share the rest equally. "
            "Moving this slider shows that one target.",
        ),
        Choice(
            "targets",
            "Targets",
            {"mean": "mean over w", "one": "this w only"},
            menu=True,
            help="One target can flatter a cover that happens to hold its best model. The mean is "
            "over ten targets, with w spread evenly from 0 to 1.",
        ),
        Slider(
            "c",
            "Off front c",
            steps(0.0, 8.0, 0.1),
            when={"front": fronts.SMOOTH},
            help="At 0 the target is a mixture of the benchmarks, and so is monotone. "
            "A larger c moves its best model behind the front.",
        ),
        Slider(
            "goal", "Goal", GOALS, default=0.02, help="The excess risk that you would settle for."
        ),
        *fronts.front_settings(p=4.0),
        Several(
            "learners",
            "Learners",
            {key: style.name for key, style in LEARNER_STYLES.items()},
            default=("pareto", "euclidean", "all"),
            colours={key: style.colour for key, style in LEARNER_STYLES.items()},
        ),
        Slider(
            "columns",
            "Benchmarks K",
            range(1, len(example.benchmarks) + 1),
            default=3,
            help="How many of the six digit benchmarks the front and the cover are built from.",
        ),
        Choice(
            "task",
            "New task",
            {name: name for name in example.targets},
            default="photo",
            menu=True,
            help="A kind of distorted digit that none of the benchmarks has.",
        ),
    ]
    labels = {key: view.label for key, view in VIEWS.items()}
    return [
        Choice("view", "View", labels, default="samples", menu=True, aside=True),
        *map(_shown_where_used, controls),
    ]


def _shown_where_used(setting: Setting) -> Setting:
    using = [key for key, view in VIEWS.items() if setting.key in view.controls]
    # No view lists the drawn front's points, which have no control to hide.
    if not using or len(using) == len(VIEWS):
        return setting
    return replace(setting, when={**setting.when, "view": using})
