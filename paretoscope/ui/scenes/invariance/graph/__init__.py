"""The causal graph: `geometry` places its parts, and `shapes` turns them into traces.

`figure` draws the graph that `clicks` can edit, and `sketch` the simpler ones.
"""

from .figure import graph_figure
from .geometry import PLACES
from .sketch import GALLERY, clickable_gallery, gallery_figure, sketch_figure

__all__ = [
    "GALLERY",
    "PLACES",
    "clickable_gallery",
    "gallery_figure",
    "graph_figure",
    "sketch_figure",
]
