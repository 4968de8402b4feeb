"""Every page of the app. To add one, write its script in pages/ and give it an entry in `PAGES`.

The sidebar, the links between pages, tours, the glossary, exports, docs/reference/links.md and the tests of
every page are all derived from this list.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from .lessons import (
    adaptation,
    answers,
    covers,
    density,
    hedging,
    invariance,
    monotonicity,
    question,
    rates,
    tradeoffs,
)
from .scene import Scene
from .scenes import benchmarks, environments
from .scenes.adaptation.scene import adaptation_scene
from .scenes.answers import answers_scene
from .scenes.covers.scene import covers_scene
from .scenes.density.scene import density_scene
from .scenes.explore import explore_scene
from .scenes.hedging import hedging_scene
from .scenes.home import home_scene
from .scenes.invariance.scene import invariance_scene
from .scenes.monotonicity.scene import monotonicity_scene
from .scenes.question import question_scene
from .scenes.rates.scene import rates_scene
from .scenes.tradeoffs.scene import tradeoffs_scene
from .study import Lesson
from .workspace import Workspace

START_PAGE = "home"
TOUR_PAGE = "tour"
"""The page that shows a tour's stops. The sidebar leaves it out."""

# The groups of the sidebar. They appear in the order of their first pages.
OPENING = ""
PART_ONE = "I. Benchmarks"
PART_TWO = "II. Invariance"
SUMMING_UP = "Summing up"
YOUR_DATA = "Your own"


class Data(Enum):
    """Which of the visitor's data a page shows."""

    NONE = auto()
    TABLE_UPLOAD = auto()
    """The benchmark table, which is uploaded on this page."""
    OWN_UPLOAD = auto()
    """Files of its own, so the page's URL parameters are never about the benchmark table."""


@dataclass(frozen=True)
class Page:
    """One page of the app."""

    name: str
    """The page's script is pages/NAME.py, and its address is /NAME."""
    title: str
    """Its name in the sidebar and on the browser's tab."""
    group: str
    """The heading of the sidebar that it stands under."""
    scene: Callable[[Workspace], Scene] | None = None
    """Builds its main scene. A page of text has none."""
    lesson: Lesson | None = None
    """The guided steps that it opens on. The main scene is then its full view."""
    data: Data = Data.NONE
    on_table: Mapping[str, str] | None = None
    """The settings at which /explore shows the lesson's idea on the visitor's table."""

    @property
    def path(self) -> str:
        """The page's address, without the leading slash."""
        return "" if self.name == START_PAGE else self.name

    @property
    def script(self) -> str:
        """The page's script, relative to app.py, as Streamlit's page commands take it."""
        return f"pages/{self.name}.py"

    def build_scene(self, workspace: Workspace | None = None) -> Scene:
        """The page's scene on this workspace, or else on the built-in example."""
        if self.scene is None:
            raise ValueError(f"The page {self.name} has no scene.")
        scene = self.scene(workspace or Workspace.example())
        return scene.on_built_in("page") if self.data is Data.NONE else scene


def _by_name(*pages: Page) -> Mapping[str, Page]:
    return {page.name: page for page in pages}


# fmt: off
PAGES = _by_name(
    Page("home", "Start", OPENING, home_scene),
    Page("question", "The question", OPENING, question_scene, question.LESSON),
    Page("tradeoffs", "Trade-offs", PART_ONE, tradeoffs_scene, tradeoffs.LESSON,
         on_table={"view": "tradeoffs"}),
    Page("monotonicity", "Monotonicity", PART_ONE, monotonicity_scene, monotonicity.LESSON,
         on_table={"view": "task", "part": "modulus"}),
    Page("covers", "Covers", PART_ONE, covers_scene, covers.LESSON,
         on_table={"view": "front"}),
    Page("density", "Density", PART_ONE, density_scene, density.LESSON,
         on_table={"view": "where"}),
    Page("rates", "Rates", PART_ONE, rates_scene, rates.LESSON,
         on_table={"view": "samples"}),
    Page("hedging", "Hedging", PART_ONE, hedging_scene, hedging.LESSON),
    Page("invariance", "Margins", PART_TWO, invariance_scene, invariance.LESSON),
    Page("adaptation", "Adaptation", PART_TWO, adaptation_scene, adaptation.LESSON),
    Page("answers", "The two answers", SUMMING_UP, answers_scene, answers.LESSON),
    Page("glossary", "Glossary", SUMMING_UP),
    Page("sources", "Sources", SUMMING_UP),
    Page("explore", "Explore my table", YOUR_DATA, explore_scene, data=Data.TABLE_UPLOAD),
    Page("benchmarks", "Choose a model", YOUR_DATA, benchmarks.list_scene,
         data=Data.TABLE_UPLOAD),
    Page("environments", "Environments", YOUR_DATA, environments.environments_scene,
         data=Data.OWN_UPLOAD),
    Page("lecture", "Lecture", YOUR_DATA),
    Page(TOUR_PAGE, "Tour", YOUR_DATA, data=Data.OWN_UPLOAD),
)
# fmt: on

PAGES_WITH_SCENES = [page for page in PAGES.values() if page.scene]


def page_at(path: str) -> Page:
    """The page at an address such as "/covers" or "/". The slash may be left out."""
    return PAGES[path.strip("/") or START_PAGE]


def next_page(name: str) -> Page | None:
    """The page that follows a lesson: the next one with a picture."""
    following = PAGES_WITH_SCENES[PAGES_WITH_SCENES.index(PAGES[name]) + 1 :]
    return following[0] if following else None
