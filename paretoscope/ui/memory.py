"""What one visitor has set on each scene. It outlasts page switches, and needs no Streamlit."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from .scene import Scene
from .settings import Setting, Values, link_problems, resolve

SHARED = ""
"""Stands in for a scene's key, for the settings that carry over between scenes."""

_PREPARE_SECONDS = 0.25


@dataclass(frozen=True)
class _Preparation:
    """A scene's slow work for one choice of values, paused between two of its steps."""

    scene_key: str
    values: Values
    steps: Iterator[float]

    def is_for(self, scene: Scene, values: Values) -> bool:
        return self.scene_key == scene.key and self.values == values


@dataclass
class Memory:
    """One visitor's settings, and the state of the live views that show them."""

    chosen: dict[tuple[str, str], Any] = field(default_factory=dict)
    """The values that were set, by scene and setting. Others follow their defaults on a new table."""
    last_ticket: dict[str, Any] = field(default_factory=dict)
    """For each live view, the ticket of the last request that was answered."""
    has_frame: set[str] = field(default_factory=set)
    """The scenes whose frame the browser has had since the page last ran."""
    remarks: dict[str, list[str]] = field(default_factory=dict)
    """For each scene, sentences to show until the next change, such as a link's problems."""
    presenting: bool = False
    steps: dict[str, int | None] = field(default_factory=dict)
    """For each page with a lesson, the open step's index, or None for the full view."""
    _preparation: _Preparation | None = None

    def values(self, scene: Scene) -> dict[str, Any]:
        """The current value of each of the scene's settings."""
        given = {setting.key: self.chosen.get(_slot(scene, setting)) for setting in scene.settings}
        return resolve(scene.settings, given)

    def change(self, scene: Scene, changes: Values) -> None:
        """Set some values. None stands for the default."""
        for setting in scene.settings:
            if setting.key in changes:
                self.chosen[_slot(scene, setting)] = changes[setting.key]
        if changes:
            self.remarks.pop(scene.key, None)

    def open_link(self, scene: Scene, link: Mapping[str, str], *, reset: bool = False) -> None:
        """Take a link's values, and the defaults for the settings that it does not name.

        A link that names none of the scene's settings changes nothing, unless `reset` is set.
        """
        if reset or any(setting.key in link for setting in scene.settings):
            self._replace(scene, link)
            self.remarks[scene.key] = link_problems(scene.settings, link)

    def forget(self, scene_key: str, keys: Iterable[str]) -> None:
        """Return these settings of a scene, or of `SHARED`, to their defaults."""
        for key in keys:
            self.chosen.pop((scene_key, key), None)

    def prepare(self, scene: Scene) -> float | None:
        """Do a little of the scene's slow work. Return the share done, or None once it all is."""
        if scene.prepare is None:
            return None
        values = self.values(scene)
        if self._preparation is None or not self._preparation.is_for(scene, values):
            self._preparation = _Preparation(scene.key, values, scene.prepare(values))
        deadline = time.monotonic() + _PREPARE_SECONDS
        # Drawing the frame meets the same failure, and shows it as a warning.
        with suppress(Exception):
            for share in self._preparation.steps:
                if time.monotonic() > deadline:
                    return share
        self._preparation = None
        return None

    def _replace(self, scene: Scene, values: Values) -> None:
        self.change(scene, {setting.key: values.get(setting.key) for setting in scene.settings})


def _slot(scene: Scene, setting: Setting) -> tuple[str, str]:
    return (SHARED if setting.shared else scene.key, setting.key)
