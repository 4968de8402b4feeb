"""A tour as a static site: an index, a page for each stop, and one copy of the scripts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from paretoscope.ui.registry import PAGES
from paretoscope.ui.tour import Stop
from paretoscope.ui.workspace import Workspace

from . import folder
from .document import render, shared_files
from .recording import MAX_STOPS, record
from .scene_page import view_content

INDEX = "index.html"
_TITLE = "How far can the set of candidates shrink?"
_SECONDS_PER_PAGE = 2.5


@dataclass(frozen=True)
class WrittenPage:
    """One stop as it was written. `positions` counts its slider's stored frames."""

    file: str
    title: str
    slider: str
    positions: int


def write_site(
    directory: Path,
    stops: Sequence[Stop],
    *,
    max_stops: int = MAX_STOPS,
    progress: Callable[[int, Stop], None] = lambda index, stop: None,
) -> list[WrittenPage]:
    """Write the tour of these `stops` into `directory`. Nothing is written until every page is ready.

    Each page's slider gets about `max_stops` positions at most. `progress` is called with each stop
    and its index as work on it begins. Raises InputError rather than replace somebody else's file.
    """
    by_file = {f"stop-{number:02}.html": stop for number, stop in enumerate(stops, start=1)}
    files = {name: text.encode() for name, text in shared_files().items()}
    files[INDEX] = render("index.html", title=_TITLE, self_contained=False, stops=by_file)
    folder.claim(directory, [INDEX, *files, *by_file])
    workspace = Workspace.example()
    written = []
    for index, (name, stop) in enumerate(by_file.items()):
        progress(index, stop)
        scene = PAGES[stop.page].build_scene(workspace)
        recording = record(
            scene, stop.link, stop.slider, max_stops=max_stops, seconds=_SECONDS_PER_PAGE
        )
        bar = {"index": index, "total": len(stops), "title": stop.title, "point": stop.point}
        tour = {"stop": bar, "pages": list(by_file), "home": INDEX}
        view = view_content(scene, stop.link, recording, tour=tour)
        files[name] = render("scene.html", title=stop.title, self_contained=False, view=view)
        written.append(WrittenPage(name, stop.title, stop.slider, len(recording.frames)))
    folder.write(directory, files, stale="stop-*.html")
    return written
