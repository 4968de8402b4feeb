"""A scene's frames along one slider, in the form that standalone.js plays back."""

import math
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from paretoscope.core import InputError
from paretoscope.ui.frame import Figure, Frame, to_json
from paretoscope.ui.live import ahead
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Slider, Values, resolve

MOST_STOPS = 60
SECONDS = 6.0
_MOST_BYTES = 12_000_000
# A saved figure takes no clicks and has no handles, so the sentences that invite them go.
_INVITATION = re.compile(
    r"(?:^|(?<=[.:]) )(?:(?:Now click|Click) (?:an?|another|the|features|to choose)|Drag the) "
    r"[^.<]*(?:\.|$)"
)


@dataclass(frozen=True)
class Recording:
    """`frames` is by the slider's value, and the page opens on the one at `start`."""

    frames: Mapping[float, Frame]
    start: float = 0
    slider: Slider | None = None

    def content(self) -> dict[str, Any]:
        """Panels and traces stand once in `parts`, and frames name them by their place there."""
        places: dict[bytes, int] = {}
        parts: list[Any] = []

        def place(part: Any) -> int:
            at = places.setdefault(to_json(part), len(parts))
            if at == len(parts):
                parts.append(part)
            return at

        def packed(panel: Any) -> int:
            if not isinstance(panel, Figure):
                return place(panel)
            still = _still(panel)
            return place(vars(still) | {"data": [place(trace) for trace in still.data]})

        stops = sorted(self.frames)
        frames = [
            vars(frame)
            | {
                "panels": {name: packed(panel) for name, panel in frame.panels.items()},
                "headline": _uninviting(frame.headline),
                "notes": [*filter(None, map(_uninviting, frame.notes))],
            }
            for frame in map(self.frames.__getitem__, stops)
        ]
        slider = self.slider and replace(self.slider, stops=stops, when={}, clears=(), aside=False)
        return {
            "slider": slider and slider.control(),
            "start": stops.index(self.start),
            "frames": frames,
            "parts": parts,
        }


def record(
    scene: Scene,
    values: Values,
    slider_key: str,
    *,
    most_stops: int = MOST_STOPS,
    seconds: float = SECONDS,
) -> Recording:
    """The full frame for `values`, and as many others as the limits allow, spread evenly.

    With an empty `slider_key` it is the one frame.
    """
    values = resolve(scene.settings, values)
    moved = ahead.slider(scene, slider_key)
    if slider_key and moved is None:
        raise InputError(f"This picture has no slider “{slider_key}”. Choose one that it shows.")
    opening = scene.frame_or_sentence(values)
    if moved is None:
        return Recording({0: opening})
    start = values[moved.key]
    if (followed := opening.follow.get(moved.key)) is not None:
        start = int(followed) if followed == int(followed) else float(f"{followed:.4g}")
    elif start is None:
        start = moved.stops[0]
    frames, size, end = {start: opening}, 0, time.monotonic() + seconds
    stops = [stop for stop in _coarse_to_fine(_thinned(moved.stops, most_stops)) if stop != start]
    for stop, frame in ahead.frames_along(scene, values, moved, stops):
        frames[stop] = frame
        size += len(to_json(frame))
        if len(frames) > 2 and (time.monotonic() > end or size > _MOST_BYTES):
            break
    return Recording(frames, start, moved if len(frames) > 1 else None)


def _still(figure: Figure) -> Figure:
    return replace(
        figure,
        title=_uninviting(figure.title),
        caption=_uninviting(figure.caption),
        data=[
            trace | {"hoverinfo": "skip"} if str(trace.get("hovertext")) == "click me" else trace
            for trace in figure.data
        ],
        click="",
        handles="",
    )


def _uninviting(markup: str) -> str:
    return _INVITATION.sub("", markup).strip()


def _thinned(stops: Sequence[float], most: int) -> list[float]:
    stride = max(math.ceil((len(stops) - 1) / most), 1)
    return [*stops[:-1:stride], stops[-1]]


def _coarse_to_fine(stops: Sequence[float]) -> list[float]:
    """The two ends, then ever finer halves, so that any first few span the slider."""
    inner = sorted(range(1, len(stops) - 1), key=lambda at: (-(at & -at), f"{at:016b}"[::-1]))
    return [stops[at] for at in dict.fromkeys([0, len(stops) - 1, *inner])]
