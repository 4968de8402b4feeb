"""Graphs without weights or unused features: one alone, or the gallery of the kinds of shift."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from paretoscope.core.invariance.models import PRESETS, SCM, arrows, shifted_nodes
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Trace
from paretoscope.ui.markup import invitation
from paretoscope.ui.scenes.invariance.styles import diagram_layout

from . import geometry, shapes
from .geometry import circles, joined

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
    rings = plot.line(*joined(circles(ringed, 1.1 * geometry.RING_RADIUS)), theme.INK, width=2.5)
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
        *geometry.coordinates([centre + low for centre in chosen]),
        *geometry.coordinates([centre + high for centre in chosen]),
        theme.INK,
        opacity=0.04,
        edge=1.5,
    )
    names = shapes.texts(
        [centre + _NAME_PLACE for centre in GALLERY.values()],
        [PRESETS[model].label for model in GALLERY],
        theme.INK,
        12,
    )
    models = {centre: PRESETS[model].scm for model, centre in GALLERY.items()}
    last = list(GALLERY.values())[-1]
    layout = diagram_layout((-1.4, last.real + 1.4), (last.imag - 1.4, 1.8), scaleanchor="x")
    return Figure(
        "Six kinds of shift",
        [frame, *_sketches(models, font_size=11), names],
        layout,
        caption=f"{_COLOUR_KEY} H is never observed.",
    )


def clickable_gallery(framed: str) -> Figure:
    """The gallery, in which a click on a graph opens its model."""
    gallery = gallery_figure(framed)
    targets = plot.points(
        *geometry.coordinates(list(GALLERY.values())),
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
    edges = [at + geometry.route(arrow) for at, scm in models.items() for arrow in arrows(scm)]
    shifts = [at + geometry.shift_route(node) for at, node in shifted]
    unchanged = [one for one in nodes if one not in shifted]
    return [
        *shapes.arrows(edges, theme.MUTED),
        *shapes.arrows(shifts, theme.INK),
        shapes.discs(_outlines(unchanged), theme.INVARIANT)
        if shifted
        else plot.line(*joined(_outlines(unchanged)), theme.MUTED, width=1.5),
        shapes.discs(_outlines(shifted), theme.SHIFTED),
        shapes.hatching(_outlines(hidden)),
        shapes.texts(
            [at + geometry.centres([node])[0] for at, node in nodes]
            + [geometry.before_start(line) for line in shifts],
            [f"<b>{node}</b>" for _, node in nodes] + ["<b>s</b>"] * len(shifts),
            theme.INK,
            font_size,
        ),
    ]


def _linked_nodes(scm: SCM) -> list[str]:
    return sorted({node for arrow in arrows(scm) for node in arrow})


def _outlines(nodes: Sequence[tuple[complex, str]]) -> list[geometry.Points]:
    return [at + circles([node], 1.2 * geometry.NODE_RADIUS)[0] for at, node in nodes]
