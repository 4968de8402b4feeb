"""A scene's frames along one slider, in the form that assets/web/standalone.js plays back."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from paretoscope.core import InputError
from paretoscope.ui.frame import Figure, Frame, Table, to_json
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Slider, Values, resolve

from .still import still_frame

MAX_STOPS = 60
_MAX_SECONDS = 6.0
_MAX_BYTES = 12_000_000


@dataclass(frozen=True)
class Recording:
    """Frames by the value of `slider`, of which the page opens on the one at `start`.

    Without a slider there is just one frame.
    """

    frames: Mapping[float, Frame]
    start: float = 0
    slider: Slider | None = None

    def content(self) -> dict[str, Any]:
        """The recording as it is stored. Frames name their panels by an index into `parts`."""
        stops = sorted(self.frames)
        parts = _Parts()
        frames = []
        for stop in stops:
            frame = still_frame(self.frames[stop])
            panels = {name: parts.add_panel(panel) for name, panel in frame.panels.items()}
            frames.append(vars(frame) | {"panels": panels, "stops": {}})
        control = None
        if self.slider:
            control = replace(self.slider, stops=stops, when={}, clears=(), aside=False).control()
        return {
            "slider": control,
            "start": stops.index(self.start),
            "frames": frames,
            "parts": parts.stored,
        }


class _Parts:
    """Panels and traces. Most recur in many frames, so each is stored only once."""

    def __init__(self) -> None:
        self.stored: list[Any] = []
        self._indices: dict[bytes, int] = {}

    def add_panel(self, panel: Figure | Table) -> int:
        """Store a panel and return its index. A figure names its traces by their indices in turn."""
        if isinstance(panel, Table):
            return self._add(panel)
        traces = [self._add(trace) for trace in panel.data]
        return self._add(vars(panel) | {"data": traces})

    def _add(self, part: Any) -> int:
        key = to_json(part)
        if key not in self._indices:
            self._indices[key] = len(self.stored)
            self.stored.append(part)
        return self._indices[key]


def record(
    scene: Scene,
    values: Values,
    slider_key: str,
    *,
    max_stops: int = MAX_STOPS,
    seconds: float = _MAX_SECONDS,
) -> Recording:
    """The full frame for `values`, and quick ones spread evenly along the slider of `slider_key`.

    It takes about `max_stops` frames, or fewer if they take over `seconds` or too much space. With
    an empty `slider_key` it takes only the full frame.
    """
    values = resolve(scene.settings, values)
    slider = scene.slider(slider_key)
    if slider_key and slider is None:
        raise InputError(f"This picture has no slider “{slider_key}”. Choose one that it shows.")
    opening = scene.frame_or_sentence(values)
    if slider is None:
        return Recording({0: opening})
    start = _shown_value(slider, values, opening)
    usable = opening.stops.get(slider.key, slider.stops)
    stops = [stop for stop in _coarse_to_fine(_thinned(usable, max_stops)) if stop != start]
    frames = {start: opening}
    size, deadline = 0, time.monotonic() + seconds
    for stop, frame in scene.frames_along(values, slider, stops):
        frames[stop] = frame
        size += len(to_json(frame))
        is_over_budget = time.monotonic() > deadline or size > _MAX_BYTES
        # Whatever they cost, the slider's two ends are recorded along with the opening frame.
        if is_over_budget and len(frames) > 2:
            break
    return Recording(frames, start, slider if len(frames) > 1 else None)


def _shown_value(slider: Slider, values: Values, frame: Frame) -> float:
    """Where the slider stands beside this frame. One that follows the frame may be between stops."""
    followed = frame.follow.get(slider.key)
    if followed is not None:
        return int(followed) if followed == int(followed) else float(f"{followed:.4g}")
    value = values[slider.key]
    return slider.stops[0] if value is None else value


def _thinned(stops: Sequence[float], max_steps: int) -> list[float]:
    stride = max(math.ceil((len(stops) - 1) / max_steps), 1)
    return [*stops[:-1:stride], stops[-1]]


def _coarse_to_fine(stops: Sequence[float]) -> list[float]:
    """The two ends, then ever finer halves, so that any first few stops span the slider."""

    def reversed_binary(index: int) -> str:
        # Sorting by this gives the van der Corput sequence: 8, 4, 12, 2, 10, 6, 14, 1, and so on.
        return f"{index:016b}"[::-1]

    last = len(stops) - 1
    inner = sorted(range(1, last), key=reversed_binary)
    return [stops[index] for index in dict.fromkeys([0, last, *inner])]
