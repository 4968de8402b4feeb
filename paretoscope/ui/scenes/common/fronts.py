"""The choice of a front, which the pages of Part I share and carry over to one another."""

from typing import Any

from paretoscope.core.pareto.fronts import Shape
from paretoscope.ui import plot
from paretoscope.ui.settings import Choice, Curve, Setting, Slider, Values, steps

_FAMILIES = {
    "lp": "ℓp curve",
    "quadratic": "quadratic",
    "drawn": "draw my own",
}
WITH_THREE_RISKS: Values = {"front": ["lp", "quadratic"], "K": [3]}
"""This is for `Setting.when`."""
MAX_RISKS = 8
P_STOPS = (
    *steps(0.6, 1.48, 0.02),
    *steps(1.5, 2.95, 0.05),
    *steps(3.0, 5.9, 0.1),
    *steps(6.0, 10.0, 0.2),
)
LESSON_PS = (*steps(0.6, 2.0, 0.1), *steps(2.25, 4.0, 0.25), *steps(5.0, 10.0, 1.0))
"""The fewer stops of p that the lessons offer."""
_DEFAULT_DRAWING = ((0.08, 0.58), (0.4, 0.44), (0.56, 0.1))


def front_settings(*, p: float = 4.0) -> list[Setting]:
    """The settings `front`, `p`, `K` and `points`, with this page's default p."""
    return [
        Slider(
            "p",
            "Shape p",
            P_STOPS,
            default=p,
            shared=True,
            when={"front": ["lp"]},
            help="The front is hollow below 1, flat at 1, and nearly square at 10.",
        ),
        Slider(
            "K",
            "Benchmarks K",
            range(1, MAX_RISKS + 1),
            default=2,
            shared=True,
            when={"front": ["lp", "quadratic"]},
        ),
        Choice(
            "front",
            "Front",
            _FAMILIES,
            default="lp",
            menu=True,
            shared=True,
        ),
        Curve("points", "Drawn front", default=_DEFAULT_DRAWING, shared=True),
    ]


def shape_word(p: float) -> str:
    """What the lessons call the ℓp front of this `p`."""
    return "hollow" if p < 1 else "flat" if p == 1 else "bulging"


def shape_of(values: Values) -> Shape:
    """The smooth front that these values name. What it does not depend on is left out of it."""
    if values["front"] == "drawn":
        return Shape("drawn", points=values["points"])
    if values["front"] == "quadratic":
        return Shape("quadratic", n_risks=values["K"])
    return Shape("lp", p=values["p"], n_risks=values["K"])


def handles(values: Values) -> str:
    """For `Figure(handles=…)`: a drawn front can be reshaped in any figure of the risk plane."""
    return "points" if values.get("front") == "drawn" else ""


def risk_box(top: float, **axis_options: Any) -> dict[str, Any]:
    """Three risks, each from 0 to `top`, in a box that the user can turn."""
    axes = {
        f"{name}axis": plot.axis(f"risk {k}", (0, top), **axis_options)
        for k, name in enumerate("xyz", 1)
    }
    return plot.box(axes)


def risk_plane(*, top: float = 1.05) -> dict[str, Any]:
    """Two risks on equal scales, so that right angles and normals look right."""
    x, y = (
        plot.axis(f"risk on benchmark {k}", (-0.05, top), constrain="domain", dtick=0.25)
        for k in (1, 2)
    )
    return plot.plane(x, y | {"scaleanchor": "x", "constraintoward": "top"})
