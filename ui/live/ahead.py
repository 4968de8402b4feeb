"""Frames along one slider, computed before a drag needs them.

The browser keeps them (see assets/web/ahead.js), so that a drag or the play button needs no round trip.
"""

import time
from collections.abc import Iterable
from threading import Lock
from typing import Any

from paretoscope.ui.frame import Frame
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Values

_BATCH_SECONDS = 0.12
_SLOW_SECONDS = 0.4
# One visitor at a time gets frames ahead, so that a full room leaves time for those who drag.
_lock = Lock()


def batch(scene: Scene, values: Values, key: str, stops: Iterable[float]) -> dict[str, Any]:
    """The frames at the first of these stops of the slider `key`, as many as a short time allows.

    In the result, `slow` tells the browser that these frames are too costly to keep asking for.
    """
    frames: list[tuple[float, Frame]] = []
    start = time.monotonic()
    slider = scene.slider(key)
    if slider is not None and _lock.acquire(blocking=False):
        try:
            for stop, frame in scene.frames_along(values, slider, stops):
                frames.append((stop, frame))
                if time.monotonic() - start > _BATCH_SECONDS:
                    break
        finally:
            _lock.release()
    return {"frames": frames, "slow": time.monotonic() - start > _SLOW_SECONDS}
