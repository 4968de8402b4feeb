"""Frames as the browser gets them: each computed once for all visitors, and before a drag needs it.

The browser keeps those along a slider (see assets/web/ahead.js), so that a drag or the play button
needs no round trip.
"""

import time
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from threading import Condition, Event, Lock, Thread
from typing import Any

import numpy as np
import orjson
from cachetools import LRUCache, cached

from paretoscope.ui.frame import to_json
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Slider, Values, resolve

_BATCH_SECONDS = 0.03
"""A batch begins no further frame after this time, because the next request has to wait for it."""
_MAX_WAIT_SECONDS = 1.0
"""A drag that has waited this long for its turn goes ahead, as behind a slow frame of a large table."""
_SLOW_SECONDS = 0.4
_MAX_STOPS = 1000
_MAX_BATCH_BYTES = 800_000
_MAX_SHARED_BYTES = 48_000_000
_WARM_UP_DELAY_SECONDS = 0.2
"""The server first sends the browser its scripts, which computing would hold up."""
_WARM_FRAMES = 45
"""So many frames, spread along a slider, are enough for a quick drag from end to end."""

_shared: LRUCache[Hashable, bytes] = LRUCache(_MAX_SHARED_BYTES, getsizeof=len)
_shared_lock = Condition()
# Batches take turns. Threads that compute side by side get half as much done between them.
_turn = Lock()
_warm_up_over = Event()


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


def batch(
    scene: Scene, values: Values, key: str, stops: Sequence[float], lead: float | None = None
) -> dict[str, Any]:
    """Quick frames at some of these stops of the slider `key`: the most useful, and all that are known.

    In a drag, `lead` is how many stops the thumb moves in a round trip. Without it the page is idle,
    and gets only known frames while another batch is computed. In the result, `slow` tells the
    browser that these frames are too costly to keep asking for.
    """
    frames: list[tuple[float, orjson.Fragment]] = []
    has_turn = _turn.acquire(timeout=0 if lead is None else _MAX_WAIT_SECONDS)
    start, size = time.thread_time(), 0
    # In a quick drag no single frame is awaited, and each round trip takes time from drawing.
    seconds = _BATCH_SECONDS * (2 if abs(lead or 0) >= 1 else 1)
    end = start + seconds if has_turn or lead is not None else -1
    try:
        for there in _along(scene, values, key, stops, lead):
            if time.thread_time() < end:
                text: bytes | None = frame(scene, there, quick=True)
            else:
                with _shared_lock:
                    text = _shared.get(_key(scene, there, True))
            if text:
                frames.append((there[key], orjson.Fragment(text)))
                size += len(text)
            if size > _MAX_BATCH_BYTES:
                break
    finally:
        if has_turn:
            _turn.release()
    return {"key": key, "frames": frames, "slow": time.thread_time() - start > _SLOW_SECONDS}


def _along(
    scene: Scene, values: Values, key: str, stops: Sequence[float], lead: float | None
) -> Iterator[Values]:
    """The values at each of `stops`, the most useful first.

    A stop is the more useful the wider its gap to those that have a frame, up to a `horizon`, and the
    shorter its `wait` for the thumb. Both are counted in stops.
    """
    if (slider := scene.slider(key)) is None:
        return
    others = resolve(scene.settings, {**values, **dict.fromkeys(slider.clears)})
    # A frame may offer stops between the declared ones.
    grid = sorted({*slider.stops, *stops[:_MAX_STOPS]})
    is_asked = np.isin(grid, stops)
    length, places, filled = len(is_asked), np.flatnonzero(is_asked), np.flatnonzero(~is_asked)
    here = np.searchsorted(grid, others[key]) if others[key] is not None else length // 2
    wait = np.abs(places - here)
    if lead:
        # The thumb moves on until the reply has come, and turns back at the slider's end.
        ahead, room = (places - here, length - 1 - here) if lead > 0 else (here - places, here)
        wait = (np.array([ahead, 2 * room - ahead]) - int(abs(lead))) % (2 * length)
        wait = wait.min(axis=0)
    horizon = 4 * length if lead is None else max(abs(lead), 1)
    gaps = np.abs(places[:, None] - filled).astype(float).min(axis=1, initial=horizon)
    for _ in places:
        best = int(np.argmax(gaps / (horizon + wait) ** 2))
        yield {**others, key: grid[places[best]]}
        gaps = np.minimum(gaps, np.abs(places - places[best]))


def start_warm_up(scene: Scene, values: Values) -> None:
    """Fill the shared cache along each slider on show, in the second that a browser takes to load."""
    global _warm_up_over
    end_warm_up()
    if _key(scene, values, True) is None:
        return
    over = _warm_up_over = Event()
    sliders = [one for one in scene.settings if isinstance(one, Slider) and one.is_shown(values)]
    strips = [
        islice(_along(scene, values, one.key, one.stops, None), _WARM_FRAMES) for one in sliders
    ]

    def fill() -> None:
        over.wait(_WARM_UP_DELAY_SECONDS)
        # The sliders get equal time, so that one with costly frames does not hold up the others.
        spent = dict.fromkeys(strips, 0.0)
        while spent and not over.is_set():
            strip, start = min(spent, key=spent.__getitem__), time.thread_time()
            if there := next(strip, None):
                frame(scene, there, quick=True)
                spent[strip] += time.thread_time() - start
            else:
                del spent[strip]

    Thread(target=fill, name="warm-up", daemon=True).start()


def end_warm_up() -> None:
    """Leave the processor to a visitor who has asked for something."""
    _warm_up_over.set()
