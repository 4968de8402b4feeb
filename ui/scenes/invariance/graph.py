"""The causal graph. Each thing that can be clicked carries the next value of a setting."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.invariance.candidates import subset_name
from paretoscope.core.invariance.models import (
    NEW_WEIGHT,
    RESPONSE,
    Arrow,
    arrows,
    open_path,
    path_text,
    shifted_nodes,
)
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Trace
from paretoscope.ui.markup import coloured

from .model import FEATURES, HIDDEN, NODES, Study, subset_link

PLACES = {
    "X1": (-0.55, 0.92),
    "X2": (0.55, 0.92),
    "X3": (-0.55, -0.92),
    "X4": (0.55, -0.92),
    "X5": (-1.05, 0.0),
    HIDDEN: (1.05, 0.0),
    RESPONSE: (0.0, 0.0),
}
_RADIUS = 0.2
_RING = 0.265
_TURN = np.exp(2j * np.pi * np.linspace(0, 1, 33))
_SETTING = {"subset": "subset", "shift": "shifted", "edges": "edges"}
_Paths = list[np.ndarray]
"""Lines in the plane, as complex numbers."""


@lru_cache(maxsize=64)
def graph(study: Study, mode: str) -> Figure:
    """`mode` says what a click does: it is a value of the `click` setting."""
    scm, shifted = study.scm, shifted_nodes(study.scm)
    shown = [node for node in NODES if node in scm.nodes or mode == "edges"]
    path = open_path(scm, study.picked) or ()
    steps = {frozenset(step) for step in pairwise(path)}
    routes = {arrow: _route(arrow) for arrow in arrows(scm)}
    entries = {node: _entry(node) for node in shifted}
    opened = [route for arrow, route in routes.items() if frozenset(arrow) in steps]
    opened += [entries[node] for node in path[:1]]
    stable = [node for node in shown if node not in shifted]
    hatching = {"shape": "x", "size": 7, "solidity": 0.25, "bgcolor": theme.tint(theme.PAPER, 0)}
    weights = np.array([_beside(route) for route in routes.values()])
    data = [
        plot.line(*_xy(opened), theme.tint(theme.ALERT, 0.35), width=11, name="open path"),
        *_arrows([r for (_, b), r in routes.items() if b not in shifted], theme.INVARIANT),
        *_arrows([r for (_, b), r in routes.items() if b in shifted], theme.SHIFTED),
        *_arrows(list(entries.values()), theme.SHIFTED),
        *_arrows([_route(arrow, bow=0.25) for arrow in study.refused], theme.ALERT, dash="dot"),
        _discs(stable, theme.INVARIANT, "invariant"),
        _discs(shifted, theme.SHIFTED, "shifted"),
        plot.area(*_xy(_circles([HIDDEN] if HIDDEN in shown else [])), theme.PAPER, opacity=0)
        | {"fillpattern": {**hatching, "fgcolor": theme.tint(theme.INK, 0.4)}},
        plot.line(*_xy(_circles([FEATURES[at] for at in study.picked], _RING)), theme.INK, width=2),
        plot.line(
            *_xy(_circles([study.start] if study.start and mode == "edges" else [], 0.32)),
            theme.INK,
            dash="dot",
        ),
        _words(_centres(shown), [f"<b>{node}</b>" for node in shown], theme.INK, 15),
        _words(weights, [number(weight) for _, _, weight in scm.edges], theme.MUTED, 12),
        _words(
            np.array([1.3 * line[0] - 0.3 * line[-1] for line in entries.values()]),
            ["<b>s</b>"] * len(entries),
            theme.MUTED,
            14,
        ),
        *_targets(study, mode, shown, routes),
    ]
    bare = {"visible": False, "fixedrange": True}
    layout = plot.plane(
        plot.axis("", (-1.4, 1.4), **bare),
        plot.axis("", (-1.25, 1.25), scaleanchor="x", **bare),
        margin=dict.fromkeys("lrtb", 0),
        dragmode=False,
    )
    caption = _verdict(study, path) + (f" {HIDDEN} is unobserved." if HIDDEN in shown else "")
    return Figure(_hint(study, mode), data, layout, caption=caption, click=_SETTING[mode])


def _hint(study: Study, mode: str) -> str:
    if mode == "edges":
        return (
            f"Now click an effect of {study.start}"
            if study.start
            else "Click a cause, or × to remove"
        )
    return "Click features to pick a subset" if mode == "subset" else "Click a node to shift it"


def _verdict(study: Study, path: tuple[str, ...]) -> str:
    name = f"The ringed subset {subset_name(study.picked)} is"
    if not path:
        return (
            f"{name} {coloured('invariant', theme.INVARIANT)}: no path from a shift to Y is open."
        )
    return f"{name} not invariant: {coloured(path_text(study.scm, path), theme.ALERT)} is open."


def _targets(
    study: Study, mode: str, shown: list[str], routes: dict[Arrow, np.ndarray]
) -> list[Trace]:
    """Unseen markers over the nodes, and in the mode for edges a cross on each of them."""
    nodes = list(FEATURES) if mode == "subset" else shown
    clicks = [_click(study, mode, node) for node in nodes]
    targets = plot.points(
        *_parts(_centres(nodes)),
        theme.INK,
        size=46,
        opacity=0,
        hover=[words for _, words in clicks],
        customdata=[value for value, _ in clicks],
    )
    cut = routes | {arrow: _route(arrow, bow=0.25) for arrow in study.refused}
    cut = cut if mode == "edges" else {}
    crosses = plot.points(
        *_parts(np.array([route[len(route) // 2] for route in cut.values()])),
        theme.INK,
        size=12,
        symbol="x",
        hover=[f"Remove {a} → {b}" for a, b in cut],
        customdata=[_edges_link([each for each in cut if each != arrow]) for arrow in cut],
    )
    return [targets, crosses]


def _click(study: Study, mode: str, node: str) -> tuple[str, str]:
    """The value that a click on the node sets, and that in words."""
    if mode == "subset":
        index = FEATURES.index(node)
        words = f"Drop {node}" if index in study.picked else f"Add {node}"
        return subset_link(tuple({*study.picked} ^ {index})), words
    if mode == "shift":
        now = {shift.node for shift in study.scm.shifts}
        words = f"Keep {node} invariant" if node in now else f"Shift {node}"
        return "-".join(sorted(now ^ {node})) or "none", words
    edges, arrow = list(arrows(study.scm)), (study.start, node)
    if not study.start:
        return f"{_edges_link(edges)}-{node}", f"Start an edge at {node}"
    if node == study.start:
        return _edges_link(edges), "Cancel"
    if arrow in edges:
        return _edges_link([e for e in edges if e != arrow]), f"Remove {study.start} → {node}"
    return _edges_link([*edges, arrow]), f"Add {study.start} → {node} (weight {NEW_WEIGHT} if new)"


def _edges_link(edges: list[Arrow]) -> str:
    return "-".join(map("_".join, edges)) or "none"


def _centres(nodes: list[str]) -> np.ndarray:
    return np.array([complex(*PLACES[node]) for node in nodes])


def _circles(nodes: list[str], radius: float = _RADIUS) -> _Paths:
    return [centre + radius * _TURN for centre in _centres(nodes)]


def _route(arrow: Arrow, bow: float = 0.0) -> np.ndarray:
    """From rim to rim. An arrow between opposite nodes bends round Y."""
    start, end = _centres(list(arrow))
    along = np.linspace(0, 1, 41)
    bow = 0.4 if abs(start + end) < 1e-9 else bow
    line = start + (end - start) * (along + 4j * bow * along * (1 - along) / abs(end - start))
    line = line[np.minimum(abs(line - start), abs(line - end)) > _RING]
    return line[np.linspace(0, len(line) - 1, 9 if bow else 3).round().astype(int)]


def _entry(node: str) -> np.ndarray:
    """The shift's own short arrow into a node, from a side that no edge uses."""
    x, y = PLACES[node]
    way = np.exp(0.5j) if node == RESPONSE else np.sign(x) if y else np.exp(1j * (1.57 - 0.25 * x))
    return complex(x, y) + way * np.array([0.56, _RING + 0.01])


def _beside(route: np.ndarray) -> complex:
    way = route[-1] - route[0]
    return complex(route[len(route) // 2] + 0.14j * way / abs(way))


def _arrows(routes: _Paths, colour: str, dash: str = "solid") -> list[Trace]:
    shape = np.array([0.015, -0.12 + 0.055j, -0.12 - 0.055j, 0.015])
    heads = [r[-1] + shape * (r[-1] - r[-2]) / abs(r[-1] - r[-2]) for r in routes]
    return [
        plot.line(*_xy(routes), colour, width=2, dash=dash),
        plot.area(*_xy(heads), colour, opacity=1),
    ]


def _discs(nodes: list[str], colour: str, name: str) -> Trace:
    return plot.area(*_xy(_circles(nodes)), colour, name=name, opacity=0.55, edge=1.5)


def _words(places: np.ndarray, words: list[str], colour: str, size: int) -> Trace:
    style = {"color": colour, "size": size}
    return plot.points(*_parts(places), colour, mode="text", text=words, textfont=style)


def _parts(places: np.ndarray) -> tuple[Floats, Floats]:
    return places.real.round(3), places.imag.round(3)


def _xy(lines: _Paths) -> tuple[Floats, Floats]:
    gap = [complex(np.nan, np.nan)]
    return _parts(np.concatenate([[], *(part for line in lines for part in (line, gap))]))
