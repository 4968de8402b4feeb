"""The start page's picture: a front, and the few models that stand for it."""

from dataclasses import replace
from functools import cache

from paretoscope.core.advice.comparison import compare
from paretoscope.core.advice.shortlist import choose
from paretoscope.core.examples import toy_table
from paretoscope.core.phrases import count
from paretoscope.ui import theme
from paretoscope.ui.frame import Frame
from paretoscope.ui.markup import coloured
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.table_figures import TablePictures
from paretoscope.ui.settings import Slider, Values, steps
from paretoscope.ui.workspace import Workspace


@cache
def _pictures() -> TablePictures:
    return TablePictures(compare(toy_table()))


def home_scene(workspace: Workspace) -> Scene:
    t = Slider("t", "Tolerance t, in points", steps(0.0, 20.0, 0.1), default=4.0)
    return Scene("home", [t], _draw)


def _draw(values: Values, quick: bool) -> Frame:
    pictures = _pictures()
    comparison = pictures.comparison
    result = choose(comparison, t=values["t"])
    figure = replace(
        pictures.scatter(result, 0, 1),
        title="Made-up models on two benchmarks",
    )
    front = coloured(f"{len(comparison.front)} are unbeaten", theme.FRONT)
    few = coloured(count(len(result.indices), "model"), theme.COVER)
    return Frame(
        {"front": figure},
        headline=f"Of {len(comparison.names)} models, {front}. Keep just {few}: whichever model "
        f"you skip, one that you kept is at most {values['t']:g} points behind it on both "
        "benchmarks.",
    )
