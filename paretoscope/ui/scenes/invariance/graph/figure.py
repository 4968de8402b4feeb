"""The figure of the causal graph."""

from functools import lru_cache
from itertools import pairwise

from paretoscope.core.invariance.candidates import subset_name
from paretoscope.core.invariance.models import Arrow, arrows, open_path, path_text, shifted_nodes
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Trace
from paretoscope.ui.markup import coloured, invitation
from paretoscope.ui.scenes.invariance.scenario import Scenario
from paretoscope.ui.scenes.invariance.settings import FEATURES, HIDDEN, NODES
from paretoscope.ui.scenes.invariance.styles import diagram_layout

from . import clicks, geometry, shapes
from .geometry import Points, circles, joined


@lru_cache(maxsize=64)
def graph_figure(scenario: Scenario, mode: str) -> Figure:
    """The graph of the `scenario`'s model. `mode`, the setting `click`, says what a click does."""
    scm = scenario.scm
    is_editing = mode == "edges"
    # An unused hidden node is shown only while an edge can be drawn to it.
    shown = [node for node in NODES if node in scm.nodes or is_editing]
    shifted = shifted_nodes(scm)
    path = open_path(scm, scenario.picked) or ()
    routes = {arrow: geometry.route(arrow) for arrow in arrows(scm)}
    refused_routes = {arrow: geometry.refused_route(arrow) for arrow in scenario.refused_arrows}
    shift_routes = [geometry.shift_route(node) for node in shifted]

    into_invariant = [line for (_, child), line in routes.items() if child not in shifted]
    into_shifted = [line for (_, child), line in routes.items() if child in shifted]
    weights = [number(weight) for _, _, weight in scm.edges]
    weight_places = [geometry.beside_middle(line) for line in routes.values()]
    shift_places = [geometry.before_start(line) for line in shift_routes]
    data = [
        _path_highlight(path, routes),
        *shapes.arrows(into_invariant, theme.INVARIANT),
        *shapes.arrows(into_shifted, theme.SHIFTED),
        *shapes.arrows(shift_routes, theme.SHIFTED),
        *shapes.arrows(list(refused_routes.values()), theme.ALERT, dash="dot"),
        *_discs(shown, shifted),
        *_rings(scenario, is_editing),
        shapes.texts(geometry.centres(shown), [f"<b>{node}</b>" for node in shown], theme.INK, 15),
        shapes.texts(weight_places, weights, theme.MUTED, 12),
        shapes.texts(shift_places, ["<b>s</b>"] * len(shifted), theme.MUTED, 14),
        clicks.node_targets(scenario, mode, shown),
        plot.for_editing(clicks.edge_targets((routes | refused_routes) if is_editing else {})),
    ]
    caption = f"{invitation(clicks.instruction(scenario, mode) + '.')} {_verdict(scenario, path)}"
    if HIDDEN in shown:
        caption += f" {HIDDEN} is never observed."
    return Figure(
        "What causes what",
        data,
        diagram_layout((-1.4, 1.4), (-1.25, 1.25), scaleanchor="x"),
        caption=caption,
        click=clicks.SETTING_CHANGED[mode],
    )


def _verdict(scenario: Scenario, path: tuple[str, ...]) -> str:
    subject = f"The ringed subset {subset_name(scenario.picked)}"
    if path:
        path_in_red = coloured(path_text(scenario.scm, path), theme.ALERT)
        return f"{subject} is not invariant: the path {path_in_red} is open."
    invariant = coloured("invariant", theme.INVARIANT)
    return f"{subject} is {invariant}: no path from a shift to Y is open."


def _path_highlight(path: tuple[str, ...], routes: dict[Arrow, Points]) -> Trace:
    """A broad line under the arrows of the open path, which may run against their direction."""
    steps = {frozenset(step) for step in pairwise(path)}
    lines = [line for arrow, line in routes.items() if frozenset(arrow) in steps]
    if path:
        lines.append(geometry.shift_route(path[0]))
    return plot.line(*joined(lines), theme.tint(theme.ALERT, 0.35), width=11, name="open path")


def _discs(shown: list[str], shifted: list[str]) -> list[Trace]:
    """The nodes in their colours, and hatching over the hidden one."""
    invariant = [node for node in shown if node not in shifted]
    return [
        shapes.discs(circles(invariant), theme.INVARIANT, "stays the same"),
        shapes.discs(circles(shifted), theme.SHIFTED, "shifts"),
        shapes.hatching(circles([HIDDEN] if HIDDEN in shown else [])),
    ]


def _rings(scenario: Scenario, is_editing: bool) -> list[Trace]:
    """Rings around the picked features, and a dotted one where an arrow has been started."""
    picked = [FEATURES[index] for index in scenario.picked]
    started = [scenario.arrow_start] if is_editing and scenario.arrow_start else []
    return [
        plot.line(*joined(circles(picked, geometry.RING_RADIUS)), theme.INK, width=2),
        plot.for_editing(plot.line(*joined(circles(started, 0.32)), theme.INK, dash="dot")),
    ]
