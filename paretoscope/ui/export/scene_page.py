"""One scene as one HTML file that holds all it needs."""

from dataclasses import replace

from paretoscope.ui.guide import Guide
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Values

from .document import render
from .recording import Recording

_SECONDS = 20.0


def recording_for(scene: Scene, values: Values, slider_key: str, guide: Guide | None) -> Recording:
    """A recording, not yet made, of a step's controls or else of the slider with this key, if any."""
    if guide is None:
        return Recording(scene, values, [slider_key] if slider_key else [], seconds=_SECONDS)
    keys = [setting.key for setting in scene.settings] if guide.controls is None else guide.controls
    also = guide.exercise["setting"] if guide.exercise else None
    return Recording(scene, values, {*keys, slider_key} - {""}, also=also, seconds=_SECONDS)


def scene_file(recording: Recording, *, title: str, guide: Guide | None = None) -> bytes:
    """A finished recording under the plain text `title`, beside the words of its step if it has any."""
    if guide:
        guide = replace(guide, titles=[guide.titles[guide.index]], index=0)
        guide = replace(guide, onward="", source=None, controls=None)
    step = {"guide": guide, "recording": recording.content()}
    return render("scene.html", title=title, has_heading=not (guide and guide.tour), steps=[step])
