"""What one visitor has set on each scene. It outlasts page switches, and needs no Streamlit."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from .scene import Scene
from .settings import ZOOM, Setting, Values, link_problems, resolve

SHARED = "shared"
"""Stands in for a scene's key, for the settings that carry over between scenes."""
TOUR = "tour"
"""The key of the scene of any stop."""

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
    _texts: dict[tuple[str, str], str] = field(default_factory=dict)
    """The same values, as a link has them."""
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
        given = {setting.key: self.chosen.get(_slot(scene, setting)) for setting in scene.linked}
        return resolve(scene.linked, given)

    def change(self, scene: Scene, changes: Values) -> None:
        """Set some values. None stands for the default."""
        for setting in scene.linked:
            if setting.key in changes:
                slot, raw = _slot(scene, setting), changes[setting.key]
                self.chosen[slot] = raw
                self._texts.pop(slot, None)
                with suppress(TypeError, ValueError):
                    if raw is not None and setting is not ZOOM:
                        self._texts[slot] = setting.text(setting.accept(raw))
        if changes:
            self.remarks.pop(scene.key, None)

    def open_link(self, scene: Scene, link: Mapping[str, str], *, reset: bool = False) -> None:
        """Take a link's values, and the defaults for the settings that it does not name.

        A link that names none of the scene's settings changes nothing, unless `reset` is set.
        """
        if reset or any(setting.key in link for setting in scene.linked):
            self._replace(scene, link)
            self.remarks[scene.key] = link_problems(scene.linked, link)

    def forget(self, scene_key: str, keys: Iterable[str]) -> None:
        """Return these settings of a scene, or of `SHARED`, to their defaults."""
        for key in keys:
            self.chosen.pop((scene_key, key), None)

    def links(self) -> dict[str, dict[str, list[str]]]:
        """What was set on each scene, as a link. A tour's stop has its own settings every time."""
        links: dict[str, dict[str, list[str]]] = {}
        for (scene_key, key), text in sorted(self._texts.items()):
            if scene_key != TOUR and (scene_key, key) in self.chosen:
                links.setdefault(scene_key, {})[key] = [text]
        return links

    def restore(self, scene_key: str, link: Mapping[str, Sequence[str]]) -> None:
        """Take one of the `links` in place of what was set on that scene."""
        self.forget(scene_key, [key for owner, key in self.chosen if owner == scene_key])
        for key, texts in link.items():
            self.chosen[scene_key, key] = self._texts[scene_key, key] = texts[-1]

    def unzoom(self) -> None:
        """A zoom lasts for one visit to a page: by the next, its figure may show something else."""
        self.chosen = {slot: value for slot, value in self.chosen.items() if slot[1] != ZOOM.key}

    def prepare(self, scene: Scene) -> float | None:
        """Do a little of the scene's slow work. Return the share done, or None once it all is."""
        if scene.prepare is None:
            return None
        values = resolve(scene.settings, self.values(scene))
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
        self.change(scene, {setting.key: values.get(setting.key) for setting in scene.linked})


def _slot(scene: Scene, setting: Setting) -> tuple[str, str]:
    return (SHARED if setting.shared else scene.key, setting.key)
