"""The causal graph: the one that clicks edit, and the simpler sketches of the lesson and the gallery.

A point (x, y) is the complex number x + iy, so that a multiplication turns a shape.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats
from paretoscope.core.invariance.candidates import subset_name
from paretoscope.core.invariance.models import (
    NEW_WEIGHT,
    PRESETS,
    RESPONSE,
    SCM,
    Arrow,
    arrows,
    open_path,
    path_text,
    shifted_nodes,
)
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Trace
from paretoscope.ui.markup import coloured, invitation

from .scenario import FEATURES, HIDDEN, NODES, Scenario, arrow_key, several_text, subset_text

Points = NDArray[np.complex128]

PLACES = {
    "X1": (-0.55, 0.92),
    "X2": (0.55, 0.92),
    "X3": (-0.55, -0.92),
    "X4": (0.55, -0.92),
    "X5": (-1.05, 0.0),
    HIDDEN: (1.05, 0.0),
    RESPONSE: (0.0, 0.0),
}
_NODE_RADIUS = 0.2
_RING_RADIUS = 0.265
"""The radius of the ring around a picked feature. Arrows end outside it."""
_UNIT_CIRCLE = np.exp(2j * np.pi * np.linspace(0, 1, 33))
_ARROWHEAD = np.array([0.015, -0.12 + 0.055j, -0.12 - 0.055j, 0.015])
"""The outline of a head that points to the right, around the end of its line."""

_HATCHING = {
    "shape": "x",
    "size": 7,
    "solidity": 0.25,
    "bgcolor": theme.tint(theme.PAPER, 0),
    "fgcolor": theme.tint(theme.INK, 0.4),
}


@lru_cache(maxsize=64)
def graph_figure(scenario: Scenario, mode: str) -> Figure:
    """The graph of the `scenario`'s model. `mode`, the setting `click`, says what a click does."""
    scm = scenario.scm
    is_editing = mode == "edges"
    # An unused hidden node is shown only while an edge can be drawn to it.
    shown = [node for node in NODES if node in scm.nodes or is_editing]
    shifted = shifted_nodes(scm)
    path = open_path(scm, scenario.picked) or ()
    routes = {arrow: _route(arrow) for arrow in arrows(scm)}
    # An arrow that would close a cycle bends, to clear an arrow the other way.
    refused_routes = {arrow: _route(arrow, bend=0.25) for arrow in scenario.refused_arrows}
    shift_routes = [_shift_route(node) for node in shifted]

    into_invariant = [line for (_, child), line in routes.items() if child not in shifted]
    into_shifted = [line for (_, child), line in routes.items() if child in shifted]
    weights = [number(weight) for _, _, weight in scm.edges]
    weight_places = [_beside_middle(line) for line in routes.values()]
    shift_places = [_before_start(line) for line in shift_routes]
    data = [
        _path_highlight(path, routes),
        *_arrow_traces(into_invariant, theme.INVARIANT),
        *_arrow_traces(into_shifted, theme.SHIFTED),
        *_arrow_traces(shift_routes, theme.SHIFTED),
        *_arrow_traces(list(refused_routes.values()), theme.ALERT, dash="dot"),
        *_discs(shown, shifted),
        *_rings(scenario, is_editing),
        _text_trace(_centres(shown), [f"<b>{node}</b>" for node in shown], theme.INK, 15),
        _text_trace(weight_places, weights, theme.MUTED, 12),
        _text_trace(shift_places, ["<b>s</b>"] * len(shifted), theme.MUTED, 14),
        _node_targets(scenario, mode, shown),
        plot.for_editing(_edge_targets((routes | refused_routes) if is_editing else {})),
    ]
    caption = f"{invitation(_instruction(scenario, mode) + '.')} {_verdict(scenario, path)}"
    if HIDDEN in shown:
        caption += f" {HIDDEN} is never observed."
    return Figure(
        "What causes what",
        data,
        diagram_layout((-1.4, 1.4), (-1.25, 1.25), scaleanchor="x"),
        caption=caption,
        click=_SETTING_CHANGED[mode],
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
        lines.append(_shift_route(path[0]))
    return plot.line(*_joined(lines), theme.tint(theme.ALERT, 0.35), width=11, name="open path")


def _discs(shown: list[str], shifted: list[str]) -> list[Trace]:
    """The nodes in their colours, and hatching over the hidden one."""
    invariant = [node for node in shown if node not in shifted]
    return [
        _disc_trace(_circles(invariant), theme.INVARIANT, "stays the same"),
        _disc_trace(_circles(shifted), theme.SHIFTED, "shifts"),
        _hatching(_circles([HIDDEN] if HIDDEN in shown else [])),
    ]


def _rings(scenario: Scenario, is_editing: bool) -> list[Trace]:
    """Rings around the picked features, and a dotted one where an arrow has been started."""
    picked = [FEATURES[index] for index in scenario.picked]
    started = [scenario.arrow_start] if is_editing and scenario.arrow_start else []
    return [
        plot.line(*_joined(_circles(picked, _RING_RADIUS)), theme.INK, width=2),
        plot.for_editing(plot.line(*_joined(_circles(started, 0.32)), theme.INK, dash="dot")),
    ]


# Clicks. Each clickable point carries the next value of a setting. `mode` is the setting `click`.


_SETTING_CHANGED = {"subset": "subset", "shift": "shifted", "edges": "edges"}
"""The setting that a click changes, in each mode."""


class _Click(NamedTuple):
    next_value: str
    hover: str


def _instruction(scenario: Scenario, mode: str) -> str:
    """What to click next."""
    if mode == "subset":
        return "Click features to pick a subset"
    if mode == "shift":
        return "Click a variable to shift it"
    if scenario.arrow_start:
        return f"Now click an effect of {scenario.arrow_start}"
    return "Click a cause to start an arrow, or × to remove one"


def _node_targets(scenario: Scenario, mode: str, shown: list[str]) -> Trace:
    """Invisible markers over those of the `shown` nodes that can be clicked."""
    nodes = list(FEATURES) if mode == "subset" else shown
    on_click = {"subset": _toggle_feature, "shift": _toggle_shift, "edges": _draw_edge}[mode]
    clicks = [on_click(scenario, node) for node in nodes]
    return plot.points(
        *_coordinates(_centres(nodes)),
        theme.INK,
        size=46,
        opacity=0,
        hover=[click.hover for click in clicks],
        customdata=[click.next_value for click in clicks],
    )


def _edge_targets(routes: dict[Arrow, Points]) -> Trace:
    """A cross on each of these arrows, which removes it and keeps the others."""
    return plot.points(
        *_coordinates([_middle(line) for line in routes.values()]),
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


# Sketches: graphs without weights or unused features.


GALLERY = {
    model: complex(2.7 * (place % 3), -3.1 * (place // 3))
    for place, model in enumerate(("default", "child", "hidden", "covariate", "label", "response"))
}
"""The presets that each show one kind of shift, and the centres of their graphs."""
_CARD = (-1.32 - 1.3j, 1.32 + 1.7j)
"""Opposite corners of a graph's place in the gallery, from its centre."""
_NAME_PLACE = 1.42j
_COLOUR_KEY = "The shift s changes the grey variable's rule, and no other."


@lru_cache(maxsize=16)
def sketch_figure(scm: SCM, ringed: tuple[str, ...] = ()) -> Figure:
    """The graph of `scm`, with a ring around these nodes. Without a shift it has no colours."""
    rings = plot.line(*_joined(_circles(ringed, 1.1 * _RING_RADIUS)), theme.INK, width=2.5)
    layout = diagram_layout((-1.1, 1.4), (-1.3, 1.3), scaleanchor="x")
    caption = _COLOUR_KEY if shifted_nodes(scm) else "Each arrow leads from a cause to its effect."
    traces = [*_sketches({0j: scm}, font_size=16), rings]
    return Figure("What causes what", traces, layout, caption=caption)


@lru_cache(maxsize=16)
def gallery_figure(framed: str) -> Figure:
    """A small graph for each kind of shift, with a frame around that of the preset `framed`."""
    low, high = _CARD
    chosen = [centre for model, centre in GALLERY.items() if model == framed]
    frame = plot.rectangles(
        *_coordinates([centre + low for centre in chosen]),
        *_coordinates([centre + high for centre in chosen]),
        theme.INK,
        opacity=0.04,
        edge=1.5,
    )
    names = _text_trace(
        [centre + _NAME_PLACE for centre in GALLERY.values()],
        [PRESETS[model].label for model in GALLERY],
        theme.INK,
        12,
    )
    models = {centre: PRESETS[model].scm for model, centre in GALLERY.items()}
    last = list(GALLERY.values())[-1]
    layout = diagram_layout((-1.4, last.real + 1.4), (last.imag - 1.4, 1.8), scaleanchor="x")
    # The words grow with the graphs, so that they can be read in a hall.
    traces = [
        trace | {"meta": {"textHeight": trace["textfont"]["size"] / 38}}
        if "textfont" in trace
        else trace
        for trace in (*_sketches(models, font_size=11), names)
    ]
    return Figure(
        "Six kinds of shift",
        [frame, *traces],
        layout,
        caption=f"{_COLOUR_KEY} H is never observed.",
    )


def clickable_gallery(framed: str) -> Figure:
    """The gallery, in which a click on a graph opens its model."""
    gallery = gallery_figure(framed)
    targets = plot.points(
        *_coordinates(list(GALLERY.values())),
        theme.INK,
        size=100,
        opacity=0,
        hover=[f"Open “{PRESETS[model].label}”" for model in GALLERY],
        customdata=list(GALLERY),
    )
    caption = f"{invitation('Click a graph to open its model.')} {gallery.caption}"
    return replace(gallery, data=[*gallery.data, targets], caption=caption, click="model")


def _sketches(models: Mapping[complex, SCM], *, font_size: int) -> list[Trace]:
    """The graphs of `models`, each around its key. They share their traces, which draws faster."""
    nodes = [(at, node) for at, scm in models.items() for node in _linked_nodes(scm)]
    shifted = [(at, node) for at, scm in models.items() for node in shifted_nodes(scm)]
    hidden = [(at, node) for at, scm in models.items() for node in scm.hidden]
    edges = [at + _route(arrow) for at, scm in models.items() for arrow in arrows(scm)]
    shifts = [at + _shift_route(node) for at, node in shifted]
    unchanged = [one for one in nodes if one not in shifted]
    return [
        *_arrow_traces(edges, theme.MUTED),
        *_arrow_traces(shifts, theme.INK),
        _disc_trace(_outlines(unchanged), theme.INVARIANT)
        if shifted
        else plot.line(*_joined(_outlines(unchanged)), theme.MUTED, width=1.5),
        _disc_trace(_outlines(shifted), theme.SHIFTED),
        _hatching(_outlines(hidden)),
        _text_trace(
            [at + _centres([node])[0] for at, node in nodes]
            + [_before_start(line) for line in shifts],
            [f"<b>{node}</b>" for _, node in nodes] + ["<b>s</b>"] * len(shifts),
            theme.INK,
            font_size,
        ),
    ]


def _linked_nodes(scm: SCM) -> list[str]:
    return sorted({node for arrow in arrows(scm) for node in arrow})


def _outlines(nodes: Sequence[tuple[complex, str]]) -> list[Points]:
    return [at + _circles([node], 1.2 * _NODE_RADIUS)[0] for at, node in nodes]


# Places and shapes.


def diagram_layout(
    x_span: tuple[float, float], y_span: tuple[float, float], **y_options: Any
) -> dict[str, Any]:
    """The layout of a figure that is clicked and not read off: no axes, margins or zoom."""
    layout = plot.bare_plane(x_span, y_span, fixedrange=True, **y_options)
    layout["xaxis"]["fixedrange"] = True
    return layout | {"dragmode": False}


def _centres(nodes: Iterable[str]) -> Points:
    return np.array([complex(*PLACES[node]) for node in nodes])


def _circles(nodes: Iterable[str], radius: float = _NODE_RADIUS) -> list[Points]:
    return [centre + radius * _UNIT_CIRCLE for centre in _centres(nodes)]


def _route(arrow: Arrow, *, bend: float = 0.0) -> Points:
    """The line from one node's rim to the other's. Its middle is `bend` to the left of straight."""
    start, end = _centres(arrow)
    passes_through_y = abs(start + end) < 1e-9
    if passes_through_y:
        bend = 0.4
    along = np.linspace(0, 1, 41)
    sideways = 4j * bend * along * (1 - along) / abs(end - start)
    line = start + (end - start) * (along + sideways)
    outside_nodes = line[np.minimum(abs(line - start), abs(line - end)) > _RING_RADIUS]
    # Few points are kept, and an odd number, so that one of them is the middle.
    kept = np.linspace(0, len(outside_nodes) - 1, 9 if bend else 3).round().astype(int)
    return outside_nodes[kept]


def _shift_route(node: str) -> Points:
    """The short arrow by which a shift enters a node, from a side that no edge uses."""
    x, y = PLACES[node]
    if node == RESPONSE:
        outward = np.exp(0.5j)
    elif y == 0:
        # The nodes at the far left and right are entered from above.
        outward = np.exp(1j * (1.57 - 0.25 * x))
    else:
        outward = np.sign(x)
    return complex(x, y) + outward * np.array([0.56, _RING_RADIUS + 0.01])


def _arrowhead(line: Points) -> Points:
    last_step = line[-1] - line[-2]
    return line[-1] + _ARROWHEAD * last_step / abs(last_step)


def _middle(line: Points) -> complex:
    return complex(line[len(line) // 2])


def _beside_middle(line: Points) -> complex:
    """Where an edge's weight is written."""
    direction = line[-1] - line[0]
    return complex(_middle(line) + 0.14j * direction / abs(direction))


def _before_start(line: Points) -> complex:
    """Where a shift's arrow is named."""
    return complex(1.3 * line[0] - 0.3 * line[-1])


def _coordinates(points: Points | list[complex]) -> tuple[Floats, Floats]:
    """The x and the y of the points, as Plotly takes them."""
    array = np.asarray(points)
    return array.real.round(3), array.imag.round(3)


def _joined(lines: Iterable[Points]) -> tuple[Floats, Floats]:
    """The coordinates of several lines as those of one trace, which NaN breaks between them."""
    points: list[complex] = []
    for line in lines:
        points += [*line, complex(np.nan, np.nan)]
    return _coordinates(points)


def _arrow_traces(lines: list[Points], colour: str, dash: str = "solid") -> list[Trace]:
    heads = [_arrowhead(line) for line in lines]
    return [
        plot.line(*_joined(lines), colour, width=2, dash=dash),
        plot.area(*_joined(heads), colour, opacity=1),
    ]


def _disc_trace(outlines: Iterable[Points], colour: str, name: str = "") -> Trace:
    return plot.area(*_joined(outlines), colour, name=name, opacity=0.55, edge=1.5)


def _hatching(outlines: Iterable[Points]) -> Trace:
    """The pattern over a hidden node."""
    return plot.area(*_joined(outlines), theme.PAPER, opacity=0) | {"fillpattern": _HATCHING}


def _text_trace(places: Points | list[complex], words: list[str], colour: str, size: int) -> Trace:
    font = {"color": colour, "size": size}
    x, y = _coordinates(places)
    return plot.points(x, y, colour, mode="text", text=words, textfont=font)
