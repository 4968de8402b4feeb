"""One scene as a page: one slider works, and the other settings are stated."""

from collections.abc import Mapping
from typing import Any

from paretoscope.ui.markup import plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Choice, Setting, Several, Slider, Values, resolve

from .document import render
from .recording import Recording, record
from .still import is_about_clicks


def scene_file(scene: Scene, values: Values, slider_key: str, *, title: str) -> bytes:
    """A scene as one HTML file that holds all it needs, under the plain text `title`.

    It opens at `values`, with defaults for the settings that they leave out. The slider of
    `slider_key` works, and with an empty key the picture is still.
    """
    recording = record(scene, values, slider_key)
    return render("scene.html", title=title, view=view_content(scene, values, recording))


def view_content(
    scene: Scene, values: Values, recording: Recording, *, tour: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """What assets/web/standalone.js needs to show a recording of the scene at these values."""
    fixed = _fixed_settings(scene, resolve(scene.settings, values), recording)
    return recording.content() | {
        "look": {"answerFirst": scene.answer_first, "height": None},
        "fixed": f"Fixed: {' · '.join(fixed)}" if fixed else "",
        "tour": tour,
    }


def _fixed_settings(scene: Scene, values: Values, recording: Recording) -> list[str]:
    """As markup, each setting that has a control in the app and is the same in all frames."""
    slider = recording.slider
    moving = (slider.key, *slider.clears) if slider else ()
    followed = next(iter(recording.frames.values())).follow
    in_force = {key: followed.get(key) if value is None else value for key, value in values.items()}
    stated = []
    for setting in scene.settings:
        key = setting.key
        if key in moving or not setting.is_shown(in_force) or is_about_clicks(setting):
            continue
        shown = {frame.follow.get(key, values[key]) for frame in recording.frames.values()}
        if len(shown) > 1:
            continue
        if words := _value_words(setting, shown.pop()):
            stated.append(f"{setting.label} <b>{plain(words)}</b>".strip())
    return stated


def _value_words(setting: Setting, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(setting, Slider):
        return f"{value:,.6g}".replace("-", "−")
    if isinstance(setting, Choice):
        return setting.options[value]
    if isinstance(setting, Several):
        # A value may hold more than options, such as the start of an arrow that is being drawn.
        chosen = [setting.options[option] for option in value if option in setting.options]
        return ", ".join(chosen) or "none"
    return ""
