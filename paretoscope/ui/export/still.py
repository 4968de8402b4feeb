"""What changes when a scene is saved: some things no longer move, and nothing may ask to move them.

A scene marks the words that invite a click or a drag with `ui.markup.invitation`.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from paretoscope.ui.frame import Figure, Frame
from paretoscope.ui.markup import plain, without_invitations
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Choice, Setting, Several, Slider, Values


def still_frame(frame: Frame) -> Frame:
    """The frame without anything to click or drag, and without the words that ask for that."""
    figures = {name: one for name, one in frame.panels.items() if isinstance(one, Figure)}
    return replace(
        frame,
        panels={**frame.panels, **{name: _still_figure(one) for name, one in figures.items()}},
        headline=without_invitations(frame.headline),
        buttons=(),
        notes=list(filter(None, map(without_invitations, frame.notes))),
    )


def fixed_settings(
    scene: Scene, values: Values, moving: Sequence[Setting], followed: Sequence[Values]
) -> str:
    """As markup, the settings that have a control in the app and are the same in all frames.

    `followed` holds each frame's `follow`.
    """
    changing = {key for setting in moving for key in (setting.key, *setting.clears)}
    in_force = {key: followed[0].get(key) if one is None else one for key, one in values.items()}
    stated = []
    for setting in scene.settings:
        key = setting.key
        if key in changing or not setting.is_shown(in_force) or setting.for_editing:
            continue
        first, *others = (follow.get(key, values[key]) for follow in followed)
        if all(other == first for other in others) and (words := _value_words(setting, first)):
            stated.append(f"{setting.label} <b>{plain(words)}</b>".strip())
    return f"Fixed: {' · '.join(stated)}" if stated else ""


def _still_figure(figure: Figure) -> Figure:
    return replace(
        figure,
        title=without_invitations(figure.title),
        caption=without_invitations(figure.caption),
        click="",
        handles="",
        brush=None,
    )


def _value_words(setting: Setting, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(setting, Slider):
        return f"{value:,.6g}".replace("-", "−")
    if isinstance(setting, Choice):
        return setting.options[value]
    if isinstance(setting, Several):
        # A value may hold more than options, such as the start of an arrow that is being drawn.
        return ", ".join(setting.options[one] for one in value if one in setting.options) or "none"
    return ""
