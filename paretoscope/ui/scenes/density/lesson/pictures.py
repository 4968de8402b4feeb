"""The pictures of the lesson, and the calculations behind its exercises."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.asymptotics import compare_with_limit
from paretoscope.core.pareto.fronts import Shape, mu_marginal, relative_density
from paretoscope.core.phrases import count
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common import triangle
from paretoscope.ui.scenes.common.fronts import risk_plane
from paretoscope.ui.scenes.common.stand_in import stand_in
from paretoscope.ui.scenes.density.settings import CURVE_POINTS
from paretoscope.ui.scenes.density.traces import cover_markers, mu_band, mu_heat_map, normal_arrows
from paretoscope.ui.settings import Values
from paretoscope.ui.study.exercise import Finding, compared

FRONT = Shape("lp", p=3)
STARTING_T = 0.02
REACH_T = 0.03
_FINE_T = 0.005
_N_BARS = 9
_TOP = 45
_MIDDLE = (1 / 3, 2 / 3)
_IN_COVER = {"name": "a model of the cover"}
# Two shares count as about the same if they differ by less than this part of the larger.
_ROUGHLY = 0.2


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


def crowding(values: Values, quick: bool) -> Frame:
    members = _members(FRONT, values["t"])
    inside = coloured(
        f"{members.n_in_middle} of the cover's {len(members.places)} models", theme.COVER
    )
    return Frame(
        {"front": _cover_figure(FRONT, members)},
        headline=f"The middle third of the front holds {inside}.",
    )


def reach(values: Values, quick: bool) -> Frame:
    risks = FRONT.front(2001).risks
    shown = stand_in(risks, round(values["place"] / 100 * (len(risks) - 1)), REACH_T)
    share = coloured(f"{shown.share:.0%} of the front", theme.COVER)
    return Frame({"front": shown.figure}, headline=f"Here one model stands in for {share}.")


def shares(values: Values, quick: bool) -> Frame:
    members = _members(FRONT, values["t"])
    return Frame(
        {"front": _cover_figure(FRONT, members), "shares": _bars(FRONT, members)},
        headline=f"The cover has {count(len(members.places), 'model')}, and the middle third holds "
        f"{coloured(f'{members.middle_share:.0%} of them', theme.COVER)}.",
    )


def limit(values: Values, quick: bool) -> Frame:
    members = _members(FRONT, values["t"])
    return Frame({"shares": _bars_with_mu(FRONT, members)}, headline=_both_shares(FRONT, members))


def normal(values: Values, quick: bool) -> Frame:
    front = FRONT.front(CURVE_POINTS)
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


def by_shape(values: Values, quick: bool) -> Frame:
    shape = Shape("lp", p=values["p"])
    members = _members(shape, _FINE_T)
    return Frame(
        {"front": _cover_figure(shape, members), "shares": _bars_with_mu(shape, members)},
        headline=_both_shares(shape, members),
    )


def three_benchmarks(values: Values, quick: bool) -> Frame:
    shape = replace(FRONT, n_risks=3)
    members = _members(shape, values["t"])
    figure = Figure(
        "The front of three benchmarks, seen face on",
        [
            *mu_heat_map(shape),
            triangle.outline(),
            cover_markers(*triangle.to_plane(members.places), size=7) | _IN_COVER,
        ],
        triangle.layout(),
        labels=triangle.corner_labels(),
        caption=f"A stronger {coloured('purple', theme.MU)} means a higher density μ.",
    )
    size = coloured(count(len(members.places), "model"), theme.COVER)
    return Frame(
        {"front": figure}, headline=f"At t = {values['t']:g}, the cover that we found has {size}."
    )


def change_in_share(values: Values) -> Finding:
    before, after = _members(FRONT, STARTING_T), _members(FRONT, values["t"])
    return Finding(
        compared(after.middle_share, before.middle_share, within=_ROUGHLY),
        f"The cover grows from {len(before.places)} to {len(after.places)} models, but the share "
        f"only goes from {before.middle_share:.0%} to {after.middle_share:.0%}.",
    )


def share_against_a_third(values: Values) -> Finding:
    share = mu_marginal(Shape("lp", p=values["p"])).share(*_MIDDLE)
    return Finding(compared(share, 1 / 3, within=_ROUGHLY), f"μ gives it {share:.0%}.")


@cache
def _members(shape: Shape, t: float) -> _Members:
    found = compare_with_limit(shape, t, quick=shape.n_risks > 2)
    return _Members(found.front.risks[found.cover.indices], found.places)


def _both_shares(shape: Shape, members: _Members) -> str:
    limit_share = coloured(f"{mu_marginal(shape).share(*_MIDDLE):.0%}", theme.MU)
    share = coloured(f"{members.middle_share:.0%}", theme.COVER)
    return (
        f"{coloured('μ', theme.MU)} gives the middle third {limit_share} of the models. This cover "
        f"of {len(members.places)} has {share} there."
    )


def _cover_figure(shape: Shape, members: _Members) -> Figure:
    # With 121 points, each third of the front ends on one.
    risks = shape.front(121).risks
    middle = risks[40:81]
    return Figure(
        "The Pareto cover",
        [
            plot.line(middle[:, 0], middle[:, 1], theme.tint(theme.BEATEN, 0.35), width=26),
            plot.line(risks[:, 0], risks[:, 1], theme.FRONT, name="the front", width=2),
            cover_markers(*members.risks.T, size=9) | _IN_COVER,
        ],
        risk_plane(),
        labels=[Label(risks[60, 0] + 0.06, risks[60, 1] + 0.06, "middle third", theme.MUTED)],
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
