"""The start page's picture: real language models, and the few that stand for them all."""

from functools import cache

import numpy as np

from paretoscope.core.arrays import Indices
from paretoscope.core.examples import language_models
from paretoscope.core.pareto.cover import CoverSolver
from paretoscope.core.phrases import count
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Slider, Values, steps
from paretoscope.ui.workspace import Workspace

# The list is down to one model by t = 6, so the slider spends few stops above that.
_T_STOPS = (*steps(0.0, 6.0, 0.1), 7.0, 8.0, 10.0, 12.0, 16.0, 20.0)
_MAX_BEHIND = 21


def home_scene(workspace: Workspace) -> Scene:
    t = Slider("t", "Tolerance t, in points", _T_STOPS, default=2.0, free=True, plays=(0.0, 6.0))
    return Scene("home", [t], _draw)


@cache
def _solver() -> CoverSolver:
    return CoverSolver(language_models().errors)


def _draw(values: Values, quick: bool) -> Frame:
    models, t = language_models(), values["t"]
    kept = _solver().cover(t).indices
    few = coloured(f"just {len(kept)}", theme.COVER)
    promise = f"at most {t:g} {'point' if t == 1 else 'points'} behind it" if t else "as good"
    return Frame(
        {"front": _figure(kept, t)},
        headline=f"Of {count(len(models.names), 'language model')}, keep {few}: whichever model "
        f"you skip, one that you kept is {promise} on all {len(models.benchmarks)} benchmarks.",
    )


def _figure(kept: Indices, t: float) -> Figure:
    models = language_models()
    behind, places = models.behind_best, np.arange(len(models.benchmarks))

    names = [plain(models.names[row]) for row in kept]
    traces = [
        plot.rectangles(
            -1, 0, len(places), t, theme.COVER, name="within t of the best", opacity=0.1
        ),
        plot.segments(places, behind, theme.tint(theme.BEATEN, 0.5), name="a model", width=1),
        plot.segments(places, behind[kept], theme.COVER, name="a model that you keep"),
        plot.diamonds(
            np.tile(places, len(kept)),
            behind[kept].ravel(),
            size=11,
            hover=[name for name in names for _ in places],
        ),
    ]
    return Figure(
        "Each line is a model. Higher is better.",
        traces,
        plot.plane(
            plot.axis(
                "",
                (-0.2, places[-1] + 0.2),
                automargin=True,
                autotickangles=[0, -45],
                tickvals=places.tolist(),
                ticktext=list(models.benchmarks),
            ),
            plot.axis("points behind the best", (_MAX_BEHIND, -1)),
        ),
        labels=[
            Label(int(places[-1]), behind[row, -1], name, theme.COVER)
            for row, name in zip(kept, names, strict=True)
        ],
        label_margin=150,
        caption="The scores are from the ObsScaling project.",
    )
