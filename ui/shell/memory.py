"""What one visitor has set on each scene. It outlasts page switches, and needs no Streamlit."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Setting, Values, link_problems, resolve

_WORK_SECONDS = 0.25


@dataclass(frozen=True)
class Place:
    """A stop of a tour, counted from 0."""

    route: str
    index: int


@dataclass
class Memory:
    """Only values that were set are kept, so the rest follow their defaults on a new table."""

    kept: dict[tuple[str, str], Any] = field(default_factory=dict)
    answered: dict[str, Any] = field(default_factory=dict)
    """For each scene, the ticket of the last request that was taken in."""
    shown: set[str] = field(default_factory=set)
    """The scenes whose frame the browser has had since the page last ran."""
    problems: dict[str, list[str]] = field(default_factory=dict)
    """For each scene, what was wrong with the link that opened it."""
    place: Place | None = None
    presenting: bool = False
    nudges: int = 0
    """How often the page has set a scene itself, which the view then scrolls to."""
    _work: tuple[Any, Iterator[float]] | None = None

    def prepare(self, scene: Scene) -> float | None:
        """Do a moment of the scene's slow work. Gives the share done, or None once it all is."""
        if scene.prepare is None:
            return None
        values = self.values(scene)
        if self._work is None or self._work[0] != (scene.key, values):
            self._work = ((scene.key, values), scene.prepare(values))
        pause = time.monotonic() + _WORK_SECONDS
        # A failure shows again, as a sentence, when the frame is drawn.
        with suppress(Exception):
            for share in self._work[1]:
                if time.monotonic() > pause:
                    return share
        self._work = None
        return None

    def values(self, scene: Scene) -> dict[str, Any]:
        given = {s.key: self.kept.get(_slot(scene, s)) for s in scene.settings}
        return resolve(scene.settings, given)

    def change(self, scene: Scene, changes: Values) -> None:
        """Set some values; None stands for the default."""
        for setting in scene.settings:
            if setting.key in changes:
                self.kept[_slot(scene, setting)] = changes[setting.key]
        if changes:
            self.problems.pop(scene.key, None)

    def present(self, scene: Scene, values: Values, *, say: str = "") -> None:
        """Set these values and the defaults for the rest, with a remark until the next change."""
        self.change(scene, {setting.key: values.get(setting.key) for setting in scene.settings})
        self.problems[scene.key] = [say] if say else []
        self.nudges += 1

    def open_link(self, scene: Scene, link: Mapping[str, str], *, is_whole: bool = False) -> None:
        """A link that names any of the scene's settings decides all of them, as a whole one does."""
        if is_whole or any(setting.key in link for setting in scene.settings):
            self.change(scene, {setting.key: link.get(setting.key) for setting in scene.settings})
            self.problems[scene.key] = link_problems(scene.settings, link)

    def forget(self, scene_key: str, keys: Iterable[str]) -> None:
        for key in keys:
            self.kept.pop((scene_key, key), None)


def _slot(scene: Scene, setting: Setting) -> tuple[str, str]:
    return ("" if setting.shared else scene.key, setting.key)
