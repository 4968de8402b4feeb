"""A course site: a tour, every lesson, the glossary and the sources, as static files.

A page holds only the words of its steps. Each picture's frames are in a script of their own, which the
page loads when it needs them, since a page that is opened from a disk can fetch nothing but scripts.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from paretoscope.core import InputError
from paretoscope.core.caching import Cache
from paretoscope.ui import glossary
from paretoscope.ui.assets import SOURCES
from paretoscope.ui.frame import to_json
from paretoscope.ui.guide import Guide, lesson_guide
from paretoscope.ui.registry import PAGES, Page
from paretoscope.ui.tour import Stage, Stop, Tour, stage

from . import folder
from .document import render, shared_files
from .prose import prose_html
from .recording import MAX_FRAMES, Recording

INDEX = "index.html"
_SECONDS_PER_PICTURE = 60.0

Progress = Callable[[int, int, str], None]
"""Called as work on a picture begins, with its number from 1, the number of pictures, and its title."""


@dataclass(frozen=True)
class WrittenPage:
    """One stop as it was written. `positions` counts those of its `slider` that were recorded."""

    file: str
    title: str
    slider: str
    positions: int


@dataclass(frozen=True)
class Site:
    """What was written: the tour's stops, and the lessons' files."""

    stops: Sequence[WrittenPage]
    lessons: Sequence[str]


def write_site(
    directory: Path,
    tour: Tour,
    *,
    with_lessons: bool = True,
    max_frames: int = MAX_FRAMES,
    progress: Progress = lambda number, total, title: None,
) -> Site:
    """Write the site into `directory`. Nothing is written until every page is ready.

    Each picture gets at most about `max_frames` frames. Raises InputError rather than replace
    somebody else's file.
    """
    pages = [page for page in PAGES.values() if page.lesson and with_lessons]
    stop_files = [f"stop-{number:02}.html" for number in range(1, len(tour.stops) + 1)]
    site_files = {
        name: f"{name}.html" for name in (*(p.name for p in pages), "glossary", "sources")
    }
    folder.claim(directory, [INDEX, *shared_files(), *stop_files, *site_files.values()])

    stops = list(_staged(tour))
    lessons = {page.name: list(_staged(_as_tour(page))) for page in pages}
    every_stage = [*stops, *(one for steps in lessons.values() for one in steps)]
    pictures = _Pictures(every_stage, max_frames, progress)

    files = {name: text.encode() for name, text in shared_files().items()} | pictures.files
    steps = [pictures.step(one, str(at), one.guide) for at, one in enumerate(stops, start=1)]
    for index, name in enumerate(stop_files):
        title = stops[index].stop.heading
        files[name] = _page("tour.html", title, steps=steps, start=index, home=INDEX)
    for page, following in zip(pages, [*pages[1:], None], strict=False):
        files[site_files[page.name]] = _lesson_page(
            page, following, lessons[page.name], pictures, site_files
        )
    for name, text in (("glossary", glossary.markdown()), ("sources", SOURCES.read_text("utf-8"))):
        files[site_files[name]] = _page(
            "text.html",
            PAGES[name].title,
            text=prose_html(text, site_files),
            can_search=name == "glossary",
        )
    files[INDEX] = _page(
        "index.html", tour.title, stops=dict(zip(stop_files, tour.stops, strict=True)), pages=pages
    )
    folder.write(directory, files, stale=["*.html", "picture-*.js"])
    written = [
        WrittenPage(name, one.stop.heading, one.guide.played, pictures.positions(one))
        for name, one in zip(stop_files, stops, strict=True)
    ]
    return Site(written, [site_files[page.name] for page in pages])


class _Pictures:
    """The recordings of some stages. Stages that differ only in their words share one."""

    def __init__(self, stages: Sequence[Stage], max_frames: int, progress: Progress) -> None:
        distinct = {self._identity(one): one for one in stages}
        self.files: dict[str, bytes] = {}
        self._recorded: dict[Stop, tuple[str, Recording]] = {}
        for number, (identity, one) in enumerate(distinct.items(), start=1):
            progress(number, len(distinct), one.stop.heading)
            exercise = one.stop.step.exercise if one.stop.step else None
            recording = Recording(
                one.scene,
                one.link,
                one.guide.controls or (),
                also=exercise.worked(one.scene)["setting"] if exercise else None,
                max_frames=max_frames,
                seconds=_SECONDS_PER_PICTURE,
            ).finished()
            content = to_json(recording.content())
            # A name that follows the content keeps a browser from using an earlier export's copy.
            name = f"picture-{folder.digest(content)[:12]}.js"
            self.files[name] = b"Paretoscope.recordings[%b] = %b;" % (to_json(name), content)
            self._recorded[identity] = name, recording

    def step(self, staged: Stage, key: str, guide: Guide) -> dict[str, Any]:
        """A step as assets/web/standalone.js takes it. `key` names it in the page's address."""
        source = guide.source and {**guide.source, "href": "sources.html"}
        file, _ = self._recorded[self._identity(staged)]
        return {"key": key, "guide": replace(guide, source=source, controls=None), "file": file}

    def positions(self, staged: Stage) -> int:
        return self._recorded[self._identity(staged)][1].positions(staged.guide.played)

    @staticmethod
    def _identity(staged: Stage) -> Stop:
        """All of a stop but its words, so that no new key can be forgotten here."""
        return replace(staged.stop, say="", title="")


def _staged(tour: Tour) -> Iterator[Stage]:
    tables = Cache(1)
    for index in range(len(tour.stops)):
        try:
            yield stage(tour, index, tables=tables)
        except InputError as error:
            raise InputError(f"Stop {index + 1}: {error}") from None


def _as_tour(page: Page) -> Tour:
    assert page.lesson is not None
    return Tour(page.title, tuple(Stop(f"/{page.path}?lesson={key}") for key in page.lesson.scenes))


def _lesson_page(
    page: Page,
    following: Page | None,
    stages: Sequence[Stage],
    pictures: _Pictures,
    site_files: dict[str, str],
) -> bytes:
    lesson = page.lesson
    assert lesson is not None
    onward = following.title if following else "Contents"
    steps = [
        pictures.step(one, step.key, replace(lesson_guide(page.name, index), onward=onward))
        for index, (one, step) in enumerate(zip(stages, lesson.steps, strict=True))
    ]
    return _page(
        "lesson.html",
        lesson.heading,
        question=lesson.question,
        steps=steps,
        onward=site_files[following.name] if following else INDEX,
        notes=prose_html(lesson.notes.read_text("utf-8"), site_files),
    )


def _page(template: str, title: str, **content: Any) -> bytes:
    return render(template, title=title, self_contained=False, **content)
