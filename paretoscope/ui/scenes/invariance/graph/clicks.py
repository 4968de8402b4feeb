"""What a click in the graph does. Each clickable point carries the next value of a setting.

Throughout, `mode` is the value of the setting `click`.
"""

from collections.abc import Iterable
from typing import NamedTuple

from paretoscope.core.invariance.models import NEW_WEIGHT, Arrow, arrows
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Trace
from paretoscope.ui.scenes.invariance.scenario import Scenario
from paretoscope.ui.scenes.invariance.settings import FEATURES, arrow_key, several_text, subset_text

from . import geometry

SETTING_CHANGED = {"subset": "subset", "shift": "shifted", "edges": "edges"}
"""The setting that a click changes, in each mode."""


class _Click(NamedTuple):
    next_value: str
    hover: str


def instruction(scenario: Scenario, mode: str) -> str:
    """What to click next."""
    if mode == "subset":
        return "Click features to pick a subset"
    if mode == "shift":
        return "Click a variable to shift it"
    if scenario.arrow_start:
        return f"Now click an effect of {scenario.arrow_start}"
    return "Click a cause to start an arrow, or × to remove one"


def node_targets(scenario: Scenario, mode: str, shown: list[str]) -> Trace:
    """Invisible markers over those of the `shown` nodes that can be clicked."""
    nodes = list(FEATURES) if mode == "subset" else shown
    on_click = {"subset": _toggle_feature, "shift": _toggle_shift, "edges": _draw_edge}[mode]
    clicks = [on_click(scenario, node) for node in nodes]
    return plot.points(
        *geometry.coordinates(geometry.centres(nodes)),
        theme.INK,
        size=46,
        opacity=0,
        hover=[click.hover for click in clicks],
        customdata=[click.next_value for click in clicks],
    )


def edge_targets(routes: dict[Arrow, geometry.Points]) -> Trace:
    """A cross on each of these arrows, which removes it and keeps the others."""
    return plot.points(
        *geometry.coordinates([geometry.middle(line) for line in routes.values()]),
        theme.INK,
        size=12,
        symbol="x",
        hover=[f"Remove {parent} → {child}" for parent, child in routes],
        customdata=[_edges_without(routes, arrow) for arrow in routes],
    )


def _toggle_feature(scenario: Scenario, node: str) -> _Click:
    index = FEATURES.index(node)
    hover = f"Drop {node}" if index in scenario.picked else f"Add {node}"
    return _Click(subset_text(set(scenario.picked) ^ {index}), hover)


def _toggle_shift(scenario: Scenario, node: str) -> _Click:
    shifted = {shift.node for shift in scenario.scm.shifts}
    hover = f"Keep {node} invariant" if node in shifted else f"Shift {node}"
    return _Click(several_text(sorted(shifted ^ {node})), hover)


def _draw_edge(scenario: Scenario, node: str) -> _Click:
    """A first click starts an arrow. A second one adds it, or removes it if it is there."""
    edges, start = arrows(scenario.scm), scenario.arrow_start
    if not start:
        return _Click(f"{_edges_text(edges)}-{node}", f"Start an edge at {node}")
    if node == start:
        return _Click(_edges_text(edges), "Cancel")
    arrow = (start, node)
    if arrow in edges:
        return _Click(_edges_without(edges, arrow), f"Remove {start} → {node}")
    hover = f"Add {start} → {node} (weight {NEW_WEIGHT} if new)"
    return _Click(_edges_text([*edges, arrow]), hover)


def _edges_text(edges: Iterable[Arrow]) -> str:
    return several_text(map(arrow_key, edges))


def _edges_without(edges: Iterable[Arrow], removed: Arrow) -> str:
    return _edges_text(arrow for arrow in edges if arrow != removed)
