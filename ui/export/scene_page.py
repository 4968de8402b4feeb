"""One scene as a page: one slider works, and the other settings are stated."""

from collections.abc import Mapping
from html import escape
from typing import Any

from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Choice, Setting, Several, Slider, Values, resolve

from .document import document, live_view
from .recording import Recording, record


def scene_file(scene: Scene, values: Values, slider_key: str, *, title: str) -> bytes:
    """One HTML file that holds all it needs. With an empty `slider_key` the picture is still."""
    body = scene_body(scene, values, record(scene, values, slider_key))
    return document(title, f'<h1 class="ps-prose">{escape(title)}</h1>\n{body}', kind="scene")


def scene_body(
    scene: Scene, values: Values, recording: Recording, *, tour: Mapping[str, Any] | None = None
) -> str:
    """The live view, and below it what a saved picture cannot do."""
    fixed = _fixed(scene, resolve(scene.settings, values), recording)
    content = recording.content() | {
        "look": {"answerFirst": scene.answer_first, "height": None},
        "fixed": f"Fixed: {' · '.join(fixed)}" if fixed else "",
        "tour": tour,
    }
    about = "Saved from Paretoscope, where every setting can be changed."
    if recording.slider:
        about += (
            f" Here the slider has {len(recording.frames)} positions. Away from the opening one, "
            "the pictures are those shown during a drag, which may rest on a shorter search or "
            "fewer simulated runs."
        )
    return f'{live_view(content)}\n<footer class="ps-prose">{about}</footer>'


def _fixed(scene: Scene, values: Values, recording: Recording) -> list[str]:
    """As markup, each setting that shows a control in the app and is the same in all frames."""
    moved, stated = recording.slider, []
    for setting in scene.settings:
        key = setting.key
        if not setting.is_shown(values) or (moved and key in (moved.key, *moved.clears)):
            continue
        if setting.label.startswith("Click"):
            continue
        taken = {frame.follow.get(key, values[key]) for frame in recording.frames.values()}
        if len(taken) == 1 and (words := _words(setting, taken.pop())):
            stated.append(f"{setting.label} <b>{escape(words)}</b>".strip())
    return stated


def _words(setting: Setting, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(setting, Slider):
        return f"{value:,.6g}".replace("-", "−")
    if isinstance(setting, Choice):
        return setting.options[value]
    if isinstance(setting, Several):
        return ", ".join(setting.options[one] for one in value) or "none"
    return ""
