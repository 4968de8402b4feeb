"""Making a frame fit for a saved page, whose figures take no clicks and have no handles."""

import re
from dataclasses import replace

from paretoscope.ui.frame import Figure, Frame, Trace
from paretoscope.ui.settings import Setting

# Scenes do not mark the words that invite a click, so these patterns recognise them. A test of
# every page fails if an invitation gets through.
_INVITATION = re.compile(
    r"(?:^|(?<=[.:]) )(?:(?:Now click|Click) (?:an?|another|the|features|to choose)|Drag the) "
    r"[^.<]*(?:\.|$)"
)
_INVITING_HOVER = "click me"
_INVITING_LABEL = "Click"


def still_frame(frame: Frame) -> Frame:
    """The frame without anything to click or drag, and without the sentences that ask for that."""
    panels = {
        name: _still_figure(panel) if isinstance(panel, Figure) else panel
        for name, panel in frame.panels.items()
    }
    notes = [_without_invitations(note) for note in frame.notes]
    return replace(
        frame,
        panels=panels,
        headline=_without_invitations(frame.headline),
        notes=[note for note in notes if note],
    )


def is_about_clicks(setting: Setting) -> bool:
    """Whether a setting only says what a click does."""
    return setting.label.startswith(_INVITING_LABEL)


def _still_figure(figure: Figure) -> Figure:
    return replace(
        figure,
        title=_without_invitations(figure.title),
        caption=_without_invitations(figure.caption),
        data=[_still_trace(trace) for trace in figure.data],
        click="",
        handles="",
    )


def _still_trace(trace: Trace) -> Trace:
    hover = trace.get("hovertext")
    if isinstance(hover, str) and hover == _INVITING_HOVER:
        return trace | {"hoverinfo": "skip"}
    return trace


def _without_invitations(markup: str) -> str:
    return _INVITATION.sub("", markup).strip()
