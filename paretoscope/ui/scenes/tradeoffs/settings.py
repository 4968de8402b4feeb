"""The controls of the page on trade-offs."""

from paretoscope.ui.scenes.common import fronts
from paretoscope.ui.settings import Choice, Setting, Slider, Values, steps
from paretoscope.ui.workspace import Workspace

_LIMITS = (*steps(1.0, 4.9, 0.1), *steps(5.0, 19.5, 0.5), *steps(20.0, 100.0, 5.0))


def page_settings(workspace: Workspace) -> list[Setting]:
    shape, *other_front_settings = fronts.front_settings(p=2.5)
    three_risks: Values = {"front": ["lp", "quadratic"], "K": [3]}
    return [
        shape,
        Slider(
            "limit",
            "Gain-to-loss limit",
            _LIMITS,
            default=5.0,
            help="A model is a proper trade-off if no move gains more than this many times what it loses.",
        ),
        *other_front_settings,
        Choice("view", "Draw as", {"flat": "2D", "3d": "3D"}, default="flat", when=three_risks),
        _axis_choice(workspace, "x", default_column=0),
        _axis_choice(workspace, "y", default_column=1),
        # Each frame names the models that it draws, and a table may have any number of them.
        Slider(
            "model",
            "Ringed model",
            (0, 1),
            free=True,
            aside=True,
            help="Step through the models by their numbers, or click one in a figure.",
        ),
    ]


def _axis_choice(workspace: Workspace, key: str, *, default_column: int) -> Choice:
    names = workspace.choices.benchmarks or ("",)
    return Choice(
        key,
        f"{key} axis",
        {name: name for name in names},
        default=names[min(default_column, len(names) - 1)],
        menu=True,
        when={"front": ["table"]},
    )
