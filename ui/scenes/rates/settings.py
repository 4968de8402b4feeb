"""The controls of the page on rates. Each is shown only in the views that use it."""

from dataclasses import replace

from paretoscope.core.examples import example_items
from paretoscope.ui.scenes.common import fronts
from paretoscope.ui.settings import Choice, Setting, Several, Slider, steps

from .learners import LEARNER_STYLES
from .views import VIEWS

_MANTISSAS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8)
N_STOPS = (*sorted({round(m * 10**power) for power in range(5) for m in _MANTISSAS}), 100_000)
GOALS = (*(round(m / 10**power, 6) for power in (3, 2) for m in _MANTISSAS), 0.1)


def page_settings() -> list[Setting]:
    example = example_items()
    controls: list[Setting] = [
        Slider("n", "Samples n", N_STOPS, default=20),
        Slider("t", "Tolerance t", steps(0.005, 0.2, 0.0025), default=0.03),
        Slider(
            "w",
            "Weight w",
            steps(0.0, 1.0, 0.01),
            default=0.5,
            help="The first benchmark's share of the target. The others share the rest.",
        ),
        Slider(
            "c",
            "Off front c",
            steps(0.0, 8.0, 0.1),
            when={"front": fronts.SMOOTH},
            help="The distance from monotone: at 0 the target is a mixture of the benchmarks, "
            "and a larger c pulls its best model behind the front.",
        ),
        Slider("goal", "Goal", GOALS, default=0.02, help="The excess risk to reach."),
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
            help="How many of the example's benchmarks are known, from its first column on.",
        ),
        Choice(
            "task",
            "New task",
            {name: name for name in example.targets},
            default="photo",
            menu=True,
            help="A test condition that is not among the example's benchmarks.",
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
