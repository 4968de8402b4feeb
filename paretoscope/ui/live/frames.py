"""Frames as the browser gets them: each computed once for all visitors, and before a drag needs it.

The browser keeps those along a slider (see assets/web/ahead.js), so that a drag or the play button
needs no round trip.
"""

import math
import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from threading import Condition, Lock
from typing import Any

import orjson
from cachetools import LRUCache, cached

from paretoscope.ui.frame import to_json
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Slider, Values, resolve

_IDLE_SECONDS = 0.08
"""How long a batch may take while the page is idle. A drag that begins meanwhile waits for it."""
_DRAG_SECONDS = 0.025
"""How long a reply in a drag may take, with the frames that come along with its own."""
_SLOW_SECONDS = 0.4
_MAX_BATCH_BYTES = 800_000
_MAX_SHARED_BYTES = 48_000_000
_FIRST_FRAMES = 45
"""So many frames, spread along a slider, are enough for a quick drag from end to end."""

_shared: LRUCache[Hashable, bytes] = LRUCache(_MAX_SHARED_BYTES, getsizeof=len)
_shared_lock = Condition()
# One idle page at a time has frames computed, so that a full room leaves time for those who drag.
_idle_lock = Lock()


def frame(scene: Scene, values: Values, *, quick: bool) -> bytes:
    """The frame's JSON. `values` has an allowed value for each of the scene's settings."""
    if _key(scene, values, quick) is not None:
        # A failure is not kept. Drawing the frame again below turns it into a sentence.
        with suppress(Exception):
            return _shared_frame(scene, values, quick)
    return to_json(scene.frame_or_sentence(values, quick=quick))


def _key(scene: Scene, values: Values, quick: bool) -> Hashable:
    """The frame's name in the shared cache, or None if anything of the visitor's own is in it."""
    if not (scene.is_shared and all(one.offers(values[one.key]) for one in scene.settings)):
        return None
    return (scene.token, quick, *(values[one.key] for one in scene.settings))


@cached(_shared, key=_key, condition=_shared_lock)
def _shared_frame(scene: Scene, values: Values, quick: bool) -> bytes:
    """Visitors who want a frame that is being computed wait for it."""
    # Copied, because orjson's result holds on to a buffer that is many times as long.
    return bytes(memoryview(to_json(scene.frame(values, quick=quick))))


def _known(key: Hashable) -> bytes | None:
    with _shared_lock:
        return _shared.get(key)


def idle_batch(scene: Scene, values: Values, key: str, stops: Sequence[float]) -> dict[str, Any]:
    """A `_batch` for a page that is idle. While another such page is served, it has only known frames."""
    if not _idle_lock.acquire(blocking=False):
        return _batch(scene, values, key, stops, lambda: False)
    try:
        end = time.monotonic() + _IDLE_SECONDS
        return _batch(scene, values, key, stops, lambda: time.monotonic() < end)
    finally:
        _idle_lock.release()


def drag_batch(
    scene: Scene, values: Values, key: str, stops: Sequence[float], since: float
) -> dict[str, Any]:
    """A `_batch` that comes along with a drag's own frame, begun at the `time.thread_time` `since`.

    It goes by processor time, because in a full room round trips cost far more than cheap frames.
    """
    return _batch(scene, values, key, stops, lambda: time.thread_time() < since + _DRAG_SECONDS)


def _batch(
    scene: Scene, values: Values, key: str, stops: Sequence[float], has_time: Callable[[], bool]
) -> dict[str, Any]:
    """Frames at these stops of the slider `key`: the first few, and any that are known already.

    In the result, `slow` tells the browser that these frames are too costly to keep asking for.
    """
    frames: list[tuple[float, orjson.Fragment]] = []
    start, size = time.thread_time(), 0
    if slider := scene.slider(key):
        others = resolve(scene.settings, {**values, **dict.fromkeys(slider.clears)})
        for stop in stops:
            there = {**others, key: stop}
            text = (
                frame(scene, there, quick=True) if has_time() else _known(_key(scene, there, True))
            )
            if text:
                frames.append((stop, orjson.Fragment(text)))
                size += len(text)
            if size > _MAX_BATCH_BYTES:
                break
    return {"key": key, "frames": frames, "slow": time.thread_time() - start > _SLOW_SECONDS}


def first_batch(scene: Scene, values: Values, played: str) -> dict[str, Any] | None:
    """What comes with a scene's first picture: frames all along the slider `played`, or the first."""
    on_show = (one for one in scene.settings if isinstance(one, Slider) and one.is_shown(values))
    if (slider := scene.slider(played) or next(on_show, None)) is None:
        return None
    stops = slider.stops[:: math.ceil(len(slider.stops) / _FIRST_FRAMES)]
    # If time runs out half way, the frames should still span the slider.
    spread = [*stops[::4], *stops[2::4], *stops[1::2]]
    return idle_batch(scene, values, slider.key, spread)
