"""Checks that hold for every frame of every scene."""

import itertools
import json
import random
import re

import plotly.graph_objects as go

from paretoscope.ui.frame import Figure, to_json
from paretoscope.ui.settings import Choice, Several, Slider, resolve


def extremes(setting):
    """The values that a test of every corner should try."""
    if isinstance(setting, Slider):
        return setting.stops[0], setting.stops[-1]
    if isinstance(setting, Choice):
        return list(setting.options)
    return [(), tuple(setting.options)] if isinstance(setting, Several) else (setting.default,)


def corners(scene, **fixed):
    """Every combination of the ends and options of the settings that are on show."""
    free = [setting for setting in scene.settings if setting.key not in fixed]
    seen = set()
    for combination in itertools.product(*(extremes(setting) for setting in free)):
        given = {setting.key: value for setting, value in zip(free, combination, strict=True)}
        values = resolve(scene.settings, given | fixed)
        shown = {s.key: values[s.key] for s in scene.settings if s.is_shown(values)} | fixed
        if repr(shown) not in seen:
            seen.add(repr(shown))
            yield shown


def covering_corners(scene):
    """A few corners, among which every setting is on show at each of its ends and options.

    Most scenes have far too many corners to try them all. The other settings are drawn at random.
    """
    rng = random.Random(0)
    for setting in scene.settings:
        for value in extremes(setting):
            corner = {other.key: rng.choice(extremes(other)) for other in scene.settings}
            corner |= {key: rng.choice(allowed) for key, allowed in setting.when.items()}
            yield corner | {setting.key: value}


def words(frame):
    """All the prose of a frame, without its markup."""
    parts = [frame.headline, frame.warning, *frame.notes]
    parts += [f"{r.label} {r.value} {r.detail}" for r in frame.readouts]
    parts += [f"{panel.title} {panel.caption}" for panel in frame.panels.values()]
    return re.sub(r"<[^>]+>", "", " ".join(parts))


def check_frame(frame, *, validate=False):
    """A picture or a sentence, with no NaN or 1e-05 in its words. `validate` asks Plotly too, slowly."""
    sent = json.loads(to_json(frame))
    assert frame.panels or frame.warning
    assert not re.search(r"\b(nan|inf|None)\b|\de[−-]0\d", words(frame)), words(frame)
    if frame.grid:
        assert set(" ".join(frame.grid).split()) == set(frame.panels)
    for name, panel in frame.panels.items():
        if not isinstance(panel, Figure):
            continue
        figure = sent["panels"][name]
        assert figure["data"], name
        for axis in ("xaxis", "yaxis"):
            if axis in figure["layout"]:
                low, high = figure["layout"][axis]["range"]
                assert None not in (low, high), (name, axis)
                assert low != high, (name, axis)
        assert all(None not in (label["x"], label["y"]) for label in figure["labels"]), name
        if validate:
            go.Figure(figure["data"], figure["layout"])


def trace(frame, panel, name):
    """The trace of that name in a panel."""
    return next(trace for trace in frame.panels[panel].data if trace.get("name") == name)
