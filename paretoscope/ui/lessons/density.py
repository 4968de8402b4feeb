"""The lesson on the limiting density μ: where the models of a fine cover sit."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.asymptotics import compare_with_limit
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.mu import mu_marginal, relative_density
from paretoscope.core.phrases import count
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common import triangle
from paretoscope.ui.scenes.common.covers import stand_in
from paretoscope.ui.scenes.common.fronts import risk_plane
from paretoscope.ui.scenes.density.pictures import (
    CURVE_POINTS,
    mu_band,
    mu_heat_map,
    normal_arrows,
)
from paretoscope.ui.settings import Slider, Values, steps
from paretoscope.ui.study import Exercise, Finding, Lesson, Term, compared, lesson_step

_FRONT = Shape("lp", p=3)
_STARTING_T = 0.02
_REACH_T = 0.03
_FINE_T = 0.005
_N_BARS = 9
_TOP = 45
_MIDDLE = (1 / 3, 2 / 3)
_IN_COVER = {"name": "a model of the cover"}
# Two shares count as about the same if they differ by less than this part of the larger.
_SAME_WITHIN = 0.2
_TS = (*steps(0.002, 0.005, 0.0005), *steps(0.006, 0.02, 0.001), *steps(0.022, 0.04, 0.002))
_T_SLIDER = Slider("t", "Tolerance t", _TS, default=_STARTING_T, plays=(_TS[-1], _TS[0]))
_SHAPES = (*steps(1.0, 2.0, 0.1), *steps(2.2, 5.0, 0.2))
_MU = f"[{coloured('μ', theme.MU)}](limiting density)"
_PLACE = "Place along the front, in %"


@dataclass(frozen=True, eq=False)
class _Members:
    """The models of a cover: their risks, and their places as `mu_marginal` measures them."""

    risks: Floats
    places: Floats

    @property
    def n_in_middle(self) -> int:
        return int(((self.places > _MIDDLE[0]) & (self.places < _MIDDLE[1])).sum())

    @property
    def middle_share(self) -> float:
        return self.n_in_middle / len(self.places)


@lesson_step(
    "crowding",
    "A cover is not evenly spaced",
    f"""
    The {coloured("diamonds", theme.COVER)} are the [Pareto cover]: the fewest models that can
    stand in for the whole front.

    Lower the [tolerance] t, and watch where the new models go. They crowd around the bend, and
    stay sparse on the two arms.
    """,
    [_T_SLIDER],
    source="both",
    credit="The talk asks where a cover's models lie. This front is our example.",
)
def crowding(values: Values) -> Frame:
    members = _members(_FRONT, values["t"])
    inside = coloured(
        f"{members.n_in_middle} of the cover's {len(members.places)} models", theme.COVER
    )
    return Frame(
        {"front": _cover_figure(_FRONT, members)},
        headline=f"The middle third of the front holds {inside}.",
    )


@cache
def _members(shape: Shape, t: float) -> _Members:
    found = compare_with_limit(shape, t, quick=shape.n_risks > 2)
    return _Members(found.front.risks[found.cover.indices], found.places)


def _cover_figure(shape: Shape, members: _Members) -> Figure:
    # With 121 points, each third of the front ends on one.
    risks = shape.front(121).risks
    middle = risks[40:81]
    return Figure(
        "The Pareto cover",
        [
            plot.line(middle[:, 0], middle[:, 1], theme.tint(theme.BEATEN, 0.35), width=26),
            plot.line(risks[:, 0], risks[:, 1], theme.FRONT, name="the front", width=2),
            plot.diamonds(*members.risks.T, size=9) | _IN_COVER,
        ],
        risk_plane(),
        labels=[Label(risks[60, 0] + 0.06, risks[60, 1] + 0.06, "middle third", theme.MUTED)],
    )


@lesson_step(
    "reach",
    "Why the bend needs more models",
    f"""
    On an arm, one risk hardly changes, so one model [stands in](stand-in) for a
    {coloured("long stretch", theme.COVER)}. At the bend, what you gain on one benchmark you
    lose on the other, so a model stands in only for close neighbours.

    Here t stays at {_REACH_T:g}. Drag the model from the arm to the bend, and watch its stretch
    shrink.
    """,
    # Nearer to an end, a model's stretch is cut short by the end itself.
    [Slider("place", _PLACE, range(26, 75), default=26, plays=(26, 50))],
    source="ours",
    credit="This explanation of the crowding is ours.",
)
def reach(values: Values) -> Frame:
    risks = _FRONT.front(2001).risks
    figure, share = stand_in(risks, round(values["place"] / 100 * (len(risks) - 1)), _REACH_T)
    return Frame({"front": figure}, headline=f"Here one model stands in for {share}.")


def _change_in_share(values: Values) -> Finding:
    before, after = _members(_FRONT, _STARTING_T), _members(_FRONT, values["t"])
    return Finding(
        compared(after.middle_share, before.middle_share, within=_SAME_WITHIN),
        f"The cover grows from {len(before.places)} to {len(after.places)} models, but the share "
        f"only goes from {before.middle_share:.0%} to {after.middle_share:.0%}.",
    )


@lesson_step(
    "shares",
    "Count where the models sit",
    f"""
    Cut the front into nine pieces of equal length. Each {coloured("bar", theme.COVER)} shows
    the share of the cover's models that lie in one piece.
    """,
    [_T_SLIDER],
    source="both",
    credit="That the shares settle is the talk's theorem. The exercise is ours.",
    exercise=Exercise(
        f"Lower t from {_STARTING_T:g} to {_STARTING_T / 10:g}. What happens to the share in the middle "
        "third?",
        {"less": "It falls a lot", "same": "It stays about the same", "more": "It rises a lot"},
        {"t": _STARTING_T / 10},
        _change_in_share,
        "Every piece needs about ten times as many models as before.",
    ),
)
def shares(values: Values) -> Frame:
    members = _members(_FRONT, values["t"])
    return Frame(
        {"front": _cover_figure(_FRONT, members), "shares": _bars(_FRONT, members)},
        headline=f"The cover has {count(len(members.places), 'model')}, and the middle third holds "
        f"{coloured(f'{members.middle_share:.0%} of them', theme.COVER)}.",
    )


def _bars(shape: Shape, members: _Members) -> Figure:
    bars = mu_marginal(shape).histogram(members.places, _N_BARS)
    edges, heights = 100 * bars.edges, 100 * bars.heights / _N_BARS
    traces: list[Trace] = [
        plot.rectangles(100 * _MIDDLE[0], 0, 100 * _MIDDLE[1], _TOP, theme.BEATEN),
        plot.rectangles(
            edges[:-1], 0, edges[1:], heights, theme.COVER, name="this cover", opacity=0.35, edge=1
        ),
    ]
    return Figure(
        "Where the cover's models sit",
        traces,
        plot.plane(
            plot.axis("place along the front, in %", (0, 100), showgrid=False),
            plot.axis("share of the models, in %", (0, _TOP)),
        ),
        labels=[Label(50, 0.99 * _TOP, "middle third", theme.MUTED, "below")],
    )


@lesson_step(
    "limit",
    "The shares settle on one curve, μ",
    f"""
    Lower t. The {coloured("bars", theme.COVER)} jump at first, and then settle on a curve that
    does not depend on t. This curve is the limiting density {_MU}, pronounced “mew”.

    So μ tells you what share of a very fine cover lies in each part of the front. It is high
    where many models are needed.
    """,
    [_T_SLIDER],
    source="both",
    credit="That this limit exists is the talk's theorem. The formula for the curve is ours.",
    formula=r"\frac{\text{models in a piece}}{\text{models in the cover}} \to \mu(\text{piece})",
)
def limit(values: Values) -> Frame:
    members = _members(_FRONT, values["t"])
    return Frame({"shares": _bars_with_mu(_FRONT, members)}, headline=_both_shares(_FRONT, members))


def _bars_with_mu(shape: Shape, members: _Members) -> Figure:
    """μ is scaled to the bars: its height is the share that it gives a stretch of a bar's width."""
    bars, marginal = _bars(shape, members), mu_marginal(shape)
    x, y = 100 * marginal.places[::5], 100 * marginal.density[::5] / _N_BARS
    at = round(0.64 * len(x))
    return replace(
        bars,
        data=[*bars.data, plot.line(x, y, theme.MU, name="the limit μ", width=4)],
        labels=[Label(x[at], y[at] + 1, "<b>density μ</b>", theme.MU), *bars.labels],
    )


def _both_shares(shape: Shape, members: _Members) -> str:
    limit_share = coloured(f"{mu_marginal(shape).share(*_MIDDLE):.0%}", theme.MU)
    share = coloured(f"{members.middle_share:.0%}", theme.COVER)
    return (
        f"{coloured('μ', theme.MU)} gives the middle third {limit_share} of the models. This cover "
        f"of {len(members.places)} has {share} there."
    )


@lesson_step(
    "normal",
    "μ is highest at even trade-offs",
    f"""
    You can read {_MU} off the front, without finding any cover. The arrow at right angles to
    the front is its [normal]. Where it points along the dotted diagonal, the two benchmarks
    trade one for one.

    Move the arrow with the slider. The closer it is to the diagonal, the thicker the
    {coloured("band of μ", theme.MU)}. Only this direction counts, not how sharply the front
    curves.
    """,
    [Slider("place", _PLACE, steps(0, 100, 2), default=30)],
    source="both",
    credit="That μ favours normals near the diagonal is the talk's. The exact values are ours.",
)
def normal_and_band(values: Values) -> Frame:
    front = _FRONT.front(CURVE_POINTS)
    row = round(values["place"] / 100 * (CURVE_POINTS - 1))
    band, band_label = mu_band(front)
    (diagonal, arrow), arrow_label = normal_arrows(front.risks[row], front.normals[row], "normal")
    figure = Figure(
        "μ, drawn as a band along the front",
        [
            band | {"name": "thicker where μ is higher"},
            plot.line(front.risks[:, 0], front.risks[:, 1], theme.FRONT, name="the front", width=2),
            diagonal | {"name": "the diagonal"},
            arrow,
        ],
        risk_plane(top=1.15),
        labels=[arrow_label, band_label],
    )
    across, up = front.normals[row]
    angle = abs(np.degrees(np.arctan2(up, across)) - 45)
    level = coloured(f"μ is at {relative_density(front.normals[row])[0]:.0%} of its peak", theme.MU)
    return Frame(
        {"front": figure},
        headline=f"Here the normal is {angle:.0f}° off the diagonal, and {level}.",
    )


def _share_against_a_third(values: Values) -> Finding:
    share = mu_marginal(Shape("lp", p=values["p"])).share(*_MIDDLE)
    return Finding(compared(share, 1 / 3, within=_SAME_WITHIN), f"μ gives it {share:.0%}.")


@lesson_step(
    "shape",
    "Each front has its own μ",
    f"""
    On a strongly bulging front, only a short stretch trades about one for one, so {_MU}
    gathers there. Raise p to see it.
    """,
    [Slider("p", "Shape p", _SHAPES, default=_FRONT.p, plays=(_SHAPES[-1], _SHAPES[0]))],
    source="ours",
    credit="This family of fronts and the exercise are ours.",
    exercise=Exercise(
        "On a flat front, with p = 1, what share does μ give the middle third?",
        {"less": "Almost nothing", "same": "A third", "more": "Almost everything"},
        {"p": 1.0},
        _share_against_a_third,
        "A flat front has the same normal everywhere, so μ is spread evenly.",
    ),
)
def by_shape(values: Values) -> Frame:
    shape = Shape("lp", p=values["p"])
    members = _members(shape, _FINE_T)
    return Frame(
        {"front": _cover_figure(shape, members), "shares": _bars_with_mu(shape, members)},
        headline=_both_shares(shape, members),
    )


@lesson_step(
    "three-benchmarks",
    "μ with three benchmarks",
    f"""
    With three benchmarks the front is a curved triangle. A stronger
    {coloured("purple", theme.MU)} means more {_MU}. Drag t: the
    {coloured("cover's models", theme.COVER)} stay in the middle, where all three benchmarks
    trade evenly.

    So μ points to the real contenders before you have any data from your own task. The next page
    puts that to use.
    """,
    [Slider("t", "Tolerance t", steps(0.048, 0.12, 0.004), default=0.052, plays=(0.12, 0.048))],
    source="both",
    credit="The theorem is the talk's. Our covers are found for a sample of the front.",
)
def three_benchmarks(values: Values) -> Frame:
    shape = replace(_FRONT, n_risks=3)
    members = _members(shape, values["t"])
    figure = triangle.figure(
        "The front of three benchmarks, seen face on",
        [
            *mu_heat_map(shape),
            triangle.outline(),
            plot.diamonds(*triangle.to_plane(members.places), size=7) | _IN_COVER,
        ],
        caption=f"A stronger {coloured('purple', theme.MU)} means a higher density μ.",
    )
    size = coloured(count(len(members.places), "model"), theme.COVER)
    return Frame(
        {"front": figure}, headline=f"At t = {values['t']:g}, the cover that we found has {size}."
    )


_TERMS = [
    Term(
        "Limiting density",
        r"\mu",
        "The share of a Pareto cover's models that lies in each part of the front, once the "
        "tolerance t is very small.",
        "lesson=limit",
    ),
    Term(
        "Normal",
        r"\nu",
        "The arrow of length 1 that stands at right angles to the front.",
        "lesson=normal",
    ),
    Term(
        "Simplex",
        "",
        "A line segment, a triangle, or the corresponding shape in more dimensions.",
        "K=3",
    ),
    Term(
        "Lean",
        "",
        "How much a model on the front favours one benchmark, from 0 to 1. Its leans add up to 1.",
        "K=3",
    ),
    Term(
        "Kolmogorov distance",
        "",
        "How far apart two distributions are: the largest difference between the shares that they "
        "put to the left of any one place.",
        "view=limit",
    ),
]

LESSON = Lesson(
    "density",
    "The limiting density",
    "Where on the front do the models of a cover sit?",
    [crowding, reach, shares, limit, normal_and_band, by_shape, three_benchmarks],
    _TERMS,
)
