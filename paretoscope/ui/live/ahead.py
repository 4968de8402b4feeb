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

IDLE_SECONDS = 0.08
"""How long a batch may take while the page is idle. A drag that begins meanwhile waits for it."""
DRAG_SECONDS = 0.02
"""How long a reply in a drag may take, with the frames that come along with its own."""
_SLOW_SECONDS = 0.4
# One visitor at a time gets frames ahead, so that a full room leaves time for those who drag.
_lock = Lock()


def batch(
    scene: Scene, values: Values, key: str, stops: Iterable[float], seconds: float
) -> dict[str, Any]:
    """The frames at the first of these stops of the slider `key`, until `seconds` have passed.

    In the result, `slow` tells the browser that these frames are too costly to keep asking for.
    """
    frames: list[tuple[float, Frame]] = []
    start = time.monotonic()
    slider = scene.slider(key)
    if slider is not None and seconds > 0 and _lock.acquire(blocking=False):
        try:
            for stop, frame in scene.frames_along(values, slider, stops):
                frames.append((stop, frame))
                if time.monotonic() - start > seconds:
                    break
        finally:
            _lock.release()
    return {"frames": frames, "slow": time.monotonic() - start > _SLOW_SECONDS}
