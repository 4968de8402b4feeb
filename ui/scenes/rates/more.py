"""The views of the rates page beyond its learning curves, and the controls that only they have."""

from collections.abc import Iterator
from dataclasses import replace

from paretoscope.ui.frame import Frame
from paretoscope.ui.settings import Choice, Setting, Slider, Values
from paretoscope.ui.workspace import Workspace

from . import bound as rates_bound
from . import fast as rates_fast
from . import finite as rates_finite
from . import weights as rates_weights

VIEWS = {
    "bound": "the bound",
    "fast": "the fast rate",
    "weights": "exponential weights",
    "finite": "real models",
}
USES: dict[str, tuple[str, ...]] = {
    "bound": ("n", "t", "w", "c", "p", "K", "front"),
    "fast": ("n", "t", "w", "K"),
    "weights": ("n", "t", "w", "p", "K", "front"),
    "finite": ("n", "t"),
}
SETTINGS: list[Setting] = [
    Slider(
        "columns",
        "Benchmarks K",
        range(1, 7),
        default=3,
        when={"view": ["finite"]},
        help="How many of the example's benchmarks are known, from its first column on.",
    ),
    Choice(
        "task",
        "New task",
        {name: name for name in ("dropout", "bold", "photo")},
        default="photo",
        menu=True,
        when={"view": ["finite"]},
        help="A test condition that is not among the example's benchmarks.",
    ),
]
_MODULES = {
    "bound": rates_bound,
    "fast": rates_fast,
    "weights": rates_weights,
    "finite": rates_finite,
}
_NO_TABLE = "This view needs a smooth front, so it shows the ℓp curve and not your table."


def draw(workspace: Workspace, values: Values, quick: bool) -> Frame:
    frame: Frame = _MODULES[values["view"]].draw(_smooth(values), quick)
    if values["front"] == "table" and "front" in USES[values["view"]]:
        return replace(frame, warning=_NO_TABLE)
    return frame


def prepare(workspace: Workspace, values: Values) -> Iterator[float]:
    yield from _MODULES[values["view"]].prepare(_smooth(values))


def _smooth(values: Values) -> Values:
    return {**values, "front": "lp"} if values["front"] == "table" else values
