"""Frames along one slider, computed before they are asked for.

The browser keeps them, so that a drag needs no round trip. The play button and the exported pages
show the same frames.
"""

import time
from collections.abc import Iterable, Iterator
from threading import Lock
from typing import Any

from paretoscope.ui.frame import Frame
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Slider, Values

_BATCH_SECONDS = 0.12
_SLOW_SECONDS = 0.4
# One visitor at a time works ahead, so that a full room leaves time for those who drag.
_turn = Lock()


def slider(scene: Scene, key: str) -> Slider | None:
    return next((s for s in scene.settings if s.key == key and isinstance(s, Slider)), None)


def frames_along(
    scene: Scene, values: Values, moved: Slider, stops: Iterable[float]
) -> Iterator[tuple[float, Frame]]:
    """The frame that a drag shows at each stop."""
    fixed = {**values, **dict.fromkeys(moved.clears)}
    for stop in stops:
        yield stop, scene.frame_or_sentence({**fixed, moved.key: stop}, quick=True)


def batch(scene: Scene, values: Values, key: str, stops: Iterable[float]) -> dict[str, Any]:
    """As many of the frames as a moment allows. `slow` tells the browser to ask for no more."""
    frames: list[tuple[float, Frame]] = []
    start, moved = time.monotonic(), slider(scene, key)
    if moved is not None and _turn.acquire(blocking=False):
        try:
            for pair in frames_along(scene, values, moved, stops):
                frames.append(pair)
                if time.monotonic() - start > _BATCH_SECONDS:
                    break
        finally:
            _turn.release()
    return {"frames": frames, "slow": time.monotonic() - start > _SLOW_SECONDS}
