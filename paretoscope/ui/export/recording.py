"""A scene's final frames for every position of some controls, as assets/web/standalone.js plays them."""

import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, product
from math import gcd, prod
from typing import Any

import orjson

from paretoscope.core import InputError
from paretoscope.ui.frame import Figure, Frame, Table, to_json
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Choice, Setting, Several, Slider, Values, resolve

from .still import fixed_settings, still_frame

MAX_FRAMES = 1_500
_MAX_SECONDS = 30.0
_MAX_BYTES = 12_000_000
# Settings that offer more than this stay fixed. A slider has no such limit, since it can be thinned.
_MAX_OPTIONS = 64


@dataclass(frozen=True)
class _Axis:
    """The recorded values of one setting: the `required` ones, and every `stride`th of its `stops`."""

    setting: Setting
    required: Sequence[Any]
    stops: Sequence[float] = ()
    stride: int = 1

    @property
    def values(self) -> list[Any]:
        return list(dict.fromkeys([*self.required, *self.stops[:: self.stride], *self.stops[-1:]]))

    def control(self, line: dict[Any, int]) -> dict[str, Any]:
        setting = self.setting
        if isinstance(setting, Slider):
            setting = replace(setting, stops=sorted(line.keys() - {None}))
        alone = {"values": list(line), "frames": list(line.values())}
        return setting.control() | {
            "values": self.values,
            "default": setting.default,
            "alone": alone if len(line) > len(self.values) else None,
        }


class _Parts:
    """Frames, panels, layouts and traces. Most recur, so each is stored once and named by its index."""

    def __init__(self) -> None:
        self.indices: dict[bytes, int] = {}
        self.size = 0

    def add_frame(self, frame: Frame) -> int:
        panels = {name: self._add_panel(panel) for name, panel in frame.panels.items()}
        stops = {key: self._add(list(stops)) for key, stops in frame.stops.items()}
        return self._add(vars(frame) | {"panels": panels, "stops": stops})

    def _add_panel(self, panel: Figure | Table) -> int:
        if isinstance(panel, Table):
            return self._add(panel)
        traces = [self._add(trace) for trace in panel.data]
        return self._add(vars(panel) | {"data": traces, "layout": self._add(panel.layout)})

    def _add(self, part: Any) -> int:
        text = to_json(part)
        if text not in self.indices:
            self.indices[text] = len(self.indices)
            self.size += len(text)
        return self.indices[text]


class Recording:
    """The frames of a scene, which opens at `values`, for the positions of the controls in `keys`.

    The sliders are recorded at their ends first, and then ever more finely, until all their stops
    are in or the next refinement would pass `max_frames`, `seconds` or a limit of size. The values
    in `also`, such as an exercise's, are always recorded.

    Several sliders have far too many positions together. So each is first recorded alone, with the
    other controls as they open, which is how it is mostly used.
    """

    def __init__(
        self,
        scene: Scene,
        values: Values,
        keys: Collection[str],
        *,
        also: Values | None = None,
        max_frames: int = MAX_FRAMES,
        seconds: float = _MAX_SECONDS,
    ) -> None:
        editing = {setting.key: None for setting in scene.settings if setting.for_editing}
        self._scene, self._opening = scene, resolve(scene.linked, {**values, **editing})
        if unknown := [key for key in keys if key not in self._opening]:
            raise InputError(
                f"This picture has no control “{unknown[0]}”. Choose one that it shows."
            )
        self._settings = [
            setting for setting in scene.settings if setting.key in keys and not setting.for_editing
        ]
        self._also, self._max_frames, self._seconds = also or {}, max_frames, seconds
        self._axes: list[_Axis] = []
        self._parts = _Parts()
        self._frames: dict[tuple[Any, ...], int] = {}
        self._followed: list[Values] = []

    def work(self) -> Iterator[float]:
        """Do the recording in short steps, yielding roughly the share that is done after each."""
        yield from (0.0 for _ in self._prepare(self._opening))
        opening = self._scene.frame_or_sentence(self._opening)
        self._axes = [axis for one in self._settings if (axis := self._axis(one, opening))]
        most = min(_size(self._axes, finest=True), self._max_frames)
        start, wanted = time.monotonic(), self._axes
        for position in self._lone_moves() if _size(wanted, finest=True) > most else ():
            if time.monotonic() - start > self._seconds / 2 or self._parts.size > _MAX_BYTES / 2:
                break
            for _ in self._record(position):
                yield len(self._frames) / most
        while True:
            for position in product(*(axis.values for axis in wanted)):
                for _ in self._record(position):
                    spent = (time.monotonic() - start) / self._seconds
                    yield min(max(len(self._frames) / most, spent), 1.0)
            self._axes, wanted = wanted, _refined(wanted)
            growth = _size(wanted) / len(self._frames)
            if (
                wanted == self._axes
                or _size(wanted) > self._max_frames
                or (time.monotonic() - start) * growth > self._seconds
                or self._parts.size * growth > _MAX_BYTES
            ):
                return

    def finished(self) -> "Recording":
        """Do all the work at once."""
        for _ in self.work():
            pass
        return self

    def positions(self, key: str) -> int:
        """How many positions of this control were recorded."""
        places = (at for at, axis in enumerate(self._axes) if axis.setting.key == key)
        return next((len(self._line(at)) for at in places), 1)

    def content(self, *, height: int | None = None) -> dict[str, Any]:
        """The recording as it is stored. `frames` runs through the controls' values, the last fastest."""
        moving = [axis.setting for axis in self._axes]
        return {
            "controls": [axis.control(self._line(at)) for at, axis in enumerate(self._axes)],
            "opening": self._opening,
            "frames": [self._frames[at] for at in product(*(axis.values for axis in self._axes))],
            "parts": [orjson.Fragment(text) for text in self._parts.indices],
            "fixed": fixed_settings(self._scene, self._opening, moving, self._followed),
            "look": {"answerFirst": self._scene.answer_first, "height": height},
        }

    def _moved(self, at: int, value: Any) -> tuple[Any, ...]:
        """The position at which only the control with this index has left its opening value."""
        return tuple(value if i == at else one.required[0] for i, one in enumerate(self._axes))

    def _lone_moves(self) -> list[tuple[Any, ...]]:
        """The positions along each slider, coarse ones first, as far as half the frames allow."""
        stops = [
            (at, i, one) for at, axis in enumerate(self._axes) for i, one in enumerate(axis.stops)
        ]
        stops.sort(key=lambda stop: -gcd(stop[1], 1024))
        return [self._moved(at, stop) for at, _, stop in stops[: self._max_frames // 2]]

    def _line(self, at: int) -> dict[Any, int]:
        """The recorded frames along one control, by its values."""
        axis = self._axes[at]
        frames = {
            one: self._frames.get(self._moved(at, one)) for one in (*axis.values, *axis.stops)
        }
        return {value: frame for value, frame in frames.items() if frame is not None}

    def _axis(self, setting: Setting, opening: Frame) -> _Axis | None:
        key = setting.key
        required = [self._opening[key], self._also.get(key, self._opening[key])]
        if any(key in other.clears for other in self._settings):
            required.append(setting.default)
        if isinstance(setting, Slider):
            # Which stops work may depend on the other controls.
            stops = opening.stops.get(key) if len(self._settings) == 1 else None
            stops = stops or setting.stops
            return _Axis(setting, required, stops, stride=2 ** (len(stops) - 1).bit_length())
        options = _options(setting)
        return _Axis(setting, [*required, *options]) if 0 < len(options) <= _MAX_OPTIONS else None

    def _record(self, position: tuple[Any, ...]) -> Iterator[None]:
        if position in self._frames:
            return
        given = {axis.setting.key: value for axis, value in zip(self._axes, position, strict=True)}
        moved = [one for one in self._settings if given.get(one.key) != self._opening[one.key]]
        cleared = dict.fromkeys(key for one in moved if one.key in given for key in one.clears)
        values = resolve(self._scene.settings, {**self._opening, **cleared, **given})
        yield from self._prepare(values)
        frame = self._scene.frame_or_sentence(values)
        self._frames[position] = self._parts.add_frame(still_frame(frame))
        self._followed.append(frame.follow)
        yield

    def _prepare(self, values: Values) -> Iterator[None]:
        # Drawing the frame meets the same failure, and shows it as a warning.
        with suppress(Exception):
            for _ in self._scene.prepare(values) if self._scene.prepare else ():
                yield


def _size(axes: Sequence[_Axis], *, finest: bool = False) -> int:
    return prod(len((replace(axis, stride=1) if finest else axis).values) for axis in axes)


def _refined(axes: list[_Axis]) -> list[_Axis]:
    """The axes with twice as many stops of the coarsest slider that has any left."""
    coarse = [axis for axis in axes if axis.stride > 1]
    coarsest = min(coarse, key=lambda axis: len(axis.values), default=None)
    return [replace(one, stride=one.stride // 2) if one is coarsest else one for one in axes]


def _options(setting: Setting) -> list[Any]:
    """The values that a user can give a control that is no slider."""
    if isinstance(setting, Choice):
        return list(setting.options)
    if isinstance(setting, Several):
        sizes = range(len(setting.options) + 1)
        return [chosen for size in sizes for chosen in combinations(setting.options, size)]
    return []
