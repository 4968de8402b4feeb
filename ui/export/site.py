"""A tour as a static site: an index, a page for each stop, and one copy of the scripts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from paretoscope.ui.scenes.catalogue import SCENES
from paretoscope.ui.tour import Stop
from paretoscope.ui.workspace import Workspace

from . import folder
from .document import document, shared_files
from .recording import MOST_STOPS, record
from .scene_page import scene_body

INDEX = "index.html"
_TITLE = "How far can the set of candidates shrink?"
_SECONDS_A_STOP = 2.5


@dataclass(frozen=True)
class Page:
    """One stop as it was written. `positions` counts its slider's stored frames."""

    file: str
    title: str
    slider: str
    positions: int


def write_site(
    directory: Path,
    stops: Sequence[Stop],
    *,
    most_stops: int = MOST_STOPS,
    progress: Callable[[int, Stop], None] = lambda index, stop: None,
) -> list[Page]:
    """Nothing is written until every page is ready. `progress` hears of each stop as it begins."""
    names = [f"stop-{number:02}.html" for number in range(1, len(stops) + 1)]
    files = {name: text.encode() for name, text in shared_files().items()}
    files[INDEX] = document(_TITLE, _index(stops, names), kind="index", inline=False)
    folder.claim(directory, [INDEX, *files, *names])
    workspace, pages = Workspace.example(), []
    for index, (stop, name) in enumerate(zip(stops, names, strict=True)):
        progress(index, stop)
        scene = SCENES[stop.page](workspace)
        recording = record(
            scene, stop.link, stop.slider, most_stops=most_stops, seconds=_SECONDS_A_STOP
        )
        place = {"index": index, "total": len(stops), "title": stop.title, "point": stop.point}
        tour = {"stop": place, "pages": names, "home": INDEX}
        body = scene_body(scene, stop.link, recording, tour=tour)
        files[name] = document(stop.title, body, kind="scene", inline=False)
        pages.append(Page(name, stop.title, stop.slider, len(recording.frames)))
    folder.write(directory, files, stale="stop-*.html")
    return pages


def _index(stops: Sequence[Stop], names: Sequence[str]) -> str:
    items = "\n".join(
        f'<li><a href="{name}">{escape(stop.title)}</a>{escape(stop.point)}</li>'
        for stop, name in zip(stops, names, strict=True)
    )
    return f"""<h1>{_TITLE}</h1>
<p>A tour in {len(stops)} pictures of how benchmarks and causal invariance help on a new task with
few samples. Each picture has one slider to drag.</p>
<p><a class="ps-start" href="{names[0]}">Start the tour</a>
<a class="ps-start" href="{names[0]}#present">Present it</a></p>
<p class="ps-quiet">The arrow keys or a clicker step through it. The space bar plays the slider,
and P enlarges everything for a hall.</p>
<ol>{items}</ol>
<footer>Made with Paretoscope. The app has every setting, the definitions, exercises and the
sources.</footer>"""
