"""Where the nodes and the arrows lie.

A point (x, y) is the complex number x + iy, so that a multiplication turns a shape.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats
from paretoscope.core.invariance.models import RESPONSE, Arrow
from paretoscope.ui.scenes.invariance.settings import HIDDEN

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
NODE_RADIUS = 0.2
RING_RADIUS = 0.265
"""The radius of the ring around a picked feature. Arrows end outside it."""
_UNIT_CIRCLE = np.exp(2j * np.pi * np.linspace(0, 1, 33))
_ARROWHEAD = np.array([0.015, -0.12 + 0.055j, -0.12 - 0.055j, 0.015])
"""The outline of a head that points to the right, around the end of its line."""


def centres(nodes: Iterable[str]) -> Points:
    return np.array([complex(*PLACES[node]) for node in nodes])


def circles(nodes: Iterable[str], radius: float = NODE_RADIUS) -> list[Points]:
    return [centre + radius * _UNIT_CIRCLE for centre in centres(nodes)]


def route(arrow: Arrow, *, bend: float = 0.0) -> Points:
    """The line from one node's rim to the other's. Its middle is `bend` to the left of straight."""
    start, end = centres(arrow)
    passes_through_y = abs(start + end) < 1e-9
    if passes_through_y:
        bend = 0.4
    along = np.linspace(0, 1, 41)
    sideways = 4j * bend * along * (1 - along) / abs(end - start)
    line = start + (end - start) * (along + sideways)
    outside_nodes = line[np.minimum(abs(line - start), abs(line - end)) > RING_RADIUS]
    # Few points are kept, and an odd number, so that one of them is the middle.
    kept = np.linspace(0, len(outside_nodes) - 1, 9 if bend else 3).round().astype(int)
    return outside_nodes[kept]


def refused_route(arrow: Arrow) -> Points:
    """The line of an arrow that would close a cycle. It bends, to clear an arrow the other way."""
    return route(arrow, bend=0.25)


def shift_route(node: str) -> Points:
    """The short arrow by which a shift enters a node, from a side that no edge uses."""
    x, y = PLACES[node]
    if node == RESPONSE:
        outward = np.exp(0.5j)
    elif y == 0:
        # The nodes at the far left and right are entered from above.
        outward = np.exp(1j * (1.57 - 0.25 * x))
    else:
        outward = np.sign(x)
    return complex(x, y) + outward * np.array([0.56, RING_RADIUS + 0.01])


def arrowhead(line: Points) -> Points:
    last_step = line[-1] - line[-2]
    return line[-1] + _ARROWHEAD * last_step / abs(last_step)


def middle(line: Points) -> complex:
    return complex(line[len(line) // 2])


def beside_middle(line: Points) -> complex:
    """Where an edge's weight is written."""
    direction = line[-1] - line[0]
    return complex(middle(line) + 0.14j * direction / abs(direction))


def before_start(line: Points) -> complex:
    """Where a shift's arrow is named."""
    return complex(1.3 * line[0] - 0.3 * line[-1])


def coordinates(points: Points | list[complex]) -> tuple[Floats, Floats]:
    """The x and the y of the points, as Plotly takes them."""
    array = np.asarray(points)
    return array.real.round(3), array.imag.round(3)


def joined(lines: Iterable[Points]) -> tuple[Floats, Floats]:
    """The coordinates of several lines as those of one trace, which NaN breaks between them."""
    points: list[complex] = []
    for line in lines:
        points += [*line, complex(np.nan, np.nan)]
    return coordinates(points)
