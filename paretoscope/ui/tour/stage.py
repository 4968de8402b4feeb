"""From a stop to what is shown: a scene, its opening values, and the words beside it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from paretoscope.core import InputError
from paretoscope.core.caching import Cache
from paretoscope.core.examples import EXAMPLES
from paretoscope.core.phrases import named, quoted
from paretoscope.core.tables import READ_OPTIONS
from paretoscope.ui.choices import Choices
from paretoscope.ui.dataset import Dataset
from paretoscope.ui.frame import Frame
from paretoscope.ui.guide import Guide, lesson_guide
from paretoscope.ui.inputs import Inputs, linked_options, options_link
from paretoscope.ui.markup import plain
from paretoscope.ui.memory import TOUR
from paretoscope.ui.registry import Data
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.environments import environments_scene
from paretoscope.ui.settings import ZOOM, Slider, Values, link_problems, resolve
from paretoscope.ui.workspace import Workspace

from .record import Stop, Tour

# A blank line starts a paragraph, and so does a line that begins like an item of a list.
_PARAGRAPH = re.compile(r"\n\s*\n|\n(?=[ \t]*(?:[-*•]|\d\d?[.)]) )")


@dataclass(frozen=True)
class Stage:
    scene: Scene
    link: dict[str, str]
    """The scene's settings as the stop has them."""
    guide: Guide
    stop: Stop
    data: Workspace | Dataset | None = None
    """The table or the rows that the picture shows, if any."""


def stage(
    tour: Tour, index: int, upload: Workspace | None = None, tables: Cache | None = None
) -> Stage:
    """The stop at `index`. `upload` is the visitor's table, if they have uploaded one.

    Stops that share a cache of `tables` read the same files only once. Raises InputError if the stop
    needs a file that is not there.
    """
    stop = tour.stops[index]
    (scene, data), link = _picture(stop, upload, tables or Cache(1)), _settings(stop)
    controls, played = _controls(stop, scene, link)
    settings = [
        replace(one, plays=stop.range)
        if isinstance(one, Slider) and one.key == played and stop.range
        else one
        for one in scene.settings
    ]
    shown = replace(
        scene,
        key=TOUR,
        settings=[replace(one, shared=False, aside=False) for one in settings],
        draw=lambda values, quick: _only(scene.draw(values, quick), stop.figures),
        answer_first=False,
        token=f"{scene.token} {stop.figures}",
    )
    guide = replace(
        _words(stop),
        titles=[each.heading for each in tour.stops],
        index=index,
        onward="",
        tour=tour.title,
        controls=controls,
        played=played,
    )
    return Stage(shown, link, guide, stop, data)


def check(stop: Stop, tables: Cache, upload: Workspace | None = None) -> None:
    """Raise InputError if the stop names anything that its picture lacks."""
    step = stop.step
    if stop.example and stop.example not in EXAMPLES:
        raise InputError(f"“example” must be one of {', '.join(EXAMPLES)}.")
    has_data = stop.table or stop.files or stop.cells or stop.upload
    if has_data and (not step.on_table if step else not _shows_table(stop)):
        raise InputError(
            "Its picture shows no table. Remove “table”, “files”, “cells” and “upload”, or link to a "
            "picture that does, such as /explore or /benchmarks."
        )
    if _needed_files(stop) and not stop.files:
        return  # Its settings depend on a table that is not here yet.
    (scene, _), link = _picture(stop, upload, tables), _settings(stop)
    keys = [one.key for one in scene.settings]
    if problems := link_problems(scene.linked, link, impossible_only=True):
        raise InputError(f"{problems[0]} Copy the link from the app's address bar.")
    # A table has parameters besides the scene's settings.
    unknown = [key for key in link if key not in (*keys, "lesson", "example", ZOOM.key)]
    if unknown and not _shows_table(stop):
        raise InputError(f"The picture has no setting {named(unknown)}. It has {', '.join(keys)}.")
    if unknown := [key for key in stop.controls or () if key not in keys]:
        raise InputError(f"The picture has no control {named(unknown)}. It has {', '.join(keys)}.")
    _, played = _controls(stop, scene, link)
    slider = scene.slider(played)
    if stop.play not in ("", played) or (stop.range and slider is None):
        sliders = ", ".join(one.key for one in scene.settings if isinstance(one, Slider))
        raise InputError(
            f"The picture has no slider {quoted(stop.play)} to play. It has {sliders or 'none'}."
        )
    if (
        slider
        and stop.range
        and sum(min(stop.range) <= at <= max(stop.range) for at in slider.stops) < 2
    ):
        raise InputError(
            f"The range leaves nothing to play. “{played}” runs from {slider.stops[0]:g} to "
            f"{slider.stops[-1]:g}."
        )
    if stop.figures is not None:
        panels = scene.frame(link, quick=True).panels
        if not stop.figures or not panels.keys() >= set(stop.figures):
            raise InputError(f"“figures” must name some of this picture's: {', '.join(panels)}.")


def _shows_table(stop: Stop) -> bool:
    return stop.page.data is not Data.NONE


def _settings(stop: Stop) -> dict[str, str]:
    return {key: texts[-1] for key, texts in stop.parameters.items()}


def _needed_files(stop: Stop) -> Sequence[str]:
    return stop.table or stop.linked_files


def _picture(
    stop: Stop, upload: Workspace | None, tables: Cache
) -> tuple[Scene, Workspace | Dataset | None]:
    page, step = stop.page, stop.step
    has_table = stop.table or stop.files or stop.cells or (upload and stop.upload)
    if step and step.on_table and has_table:
        workspace = _workspace(stop, upload, tables)
        return step.on_table(workspace), workspace
    if step and page.lesson:
        return page.lesson.scenes[step.key], None
    if page.data is Data.OWN_UPLOAD:
        if not stop.files and _needed_files(stop):
            raise _missing(stop)
        files = dict(zip(("data", "target_data"), ((file,) for file in stop.files), strict=False))
        dataset = Dataset.from_inputs(Inputs(stop.parameters, files)).follow(stop.parameters)
        return environments_scene(Workspace.example(), dataset), dataset
    if page.data is Data.NONE:
        return page.build_scene(), None
    workspace = _workspace(stop, upload, tables).follow(stop.parameters)
    return page.build_scene(workspace), workspace


def _workspace(stop: Stop, upload: Workspace | None, tables: Cache) -> Workspace:
    workspace = _source(stop, upload, tables)
    if not stop.cells:
        return workspace
    # Cells are named by rows and columns, which depend on how the file is read.
    reading = options_link(linked_options(stop.parameters, READ_OPTIONS))
    return workspace.follow(reading | {"example": stop.parameters.get("example", [])}).edited(
        stop.cells
    )


def _source(stop: Stop, upload: Workspace | None, tables: Cache) -> Workspace:
    if stop.files:
        options = linked_options(stop.parameters, READ_OPTIONS)
        if upload and (upload.files, upload.read_options) == (stop.files, options):
            return Workspace(upload.files, upload.as_read, Choices.guessed(upload.as_read), options)
        return tables.get(
            (stop.files, repr(options)), lambda: Workspace.read(*stop.files, **options)
        )
    if names := _file_names(stop):
        if upload and (names == [upload.name] or set(names) == {one.name for one in upload.files}):
            return upload
        raise _missing(stop)
    if upload and "example" not in stop.parameters:
        return upload
    return Workspace.example(stop.example) if stop.example else Workspace.example()


def _file_names(stop: Stop) -> list[str]:
    return [name.replace("\\", "/").rpartition("/")[2] for name in _needed_files(stop)]


def _missing(stop: Stop) -> InputError:
    upload = "Upload that on the page “Choose a model”, or start"
    return InputError(
        f"This stop shows {named(_file_names(stop))}. "
        f"{'Start' if stop.page.data is Data.OWN_UPLOAD else upload} the app with --tour, which "
        "reads it from beside the tour's file."
    )


def _controls(stop: Stop, scene: Scene, link: Values) -> tuple[list[str], str]:
    """The controls to show, and the slider to play. A full view shows the sliders that its link sets."""
    values = resolve(scene.settings, link)
    on_show = [one for one in scene.settings if one.is_shown(values) or one.key in link]
    sliders = [one.key for one in on_show if isinstance(one, Slider)]
    if stop.controls is not None:
        controls = [key for key in stop.controls if key in values]
    elif stop.step:
        controls = [one.key for one in scene.settings]
    else:
        controls = [key for key in sliders if key in link] or ([] if stop.play else sliders[:1])
    played = next((key for key in (stop.play, *controls) if scene.slider(key)), "")
    return list(dict.fromkeys([*controls, *filter(None, [played])])), played


def _only(frame: Frame, figures: Sequence[str] | None) -> Frame:
    """If a control has switched to a view that has none of the `figures`, that view is shown whole."""
    panels = {name: frame.panels[name] for name in figures or () if name in frame.panels}
    return replace(frame, panels=panels, grid=(), columns=(), rows=()) if panels else frame


def _words(stop: Stop) -> Guide:
    """The stop's own words or, if it has none, those of its lesson's step with its exercise."""
    paragraphs = [
        plain(re.sub("^[-*] ", "• ", " ".join(text.split())))
        for text in _PARAGRAPH.split(stop.say)
        if text.strip()
    ]
    page, step = stop.page, stop.step
    if step is None or page.lesson is None:
        return Guide([], 0, paragraphs, wide=True)
    guide = lesson_guide(page.name, page.lesson.steps.index(step))
    if stop.table or stop.files or stop.cells:
        return Guide([], 0, paragraphs, formula=guide.formula)
    return (
        replace(guide, paragraphs=paragraphs, exercise=None, wide=step.wide)
        if paragraphs
        else guide
    )
