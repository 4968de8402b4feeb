"""A tour and its stops. All their words are plain text."""

from dataclasses import dataclass, field, replace
from urllib.parse import parse_qs, urlencode, urlsplit

from paretoscope.core import InputError
from paretoscope.core.phrases import quoted
from paretoscope.core.tables import Edit, File
from paretoscope.ui.inputs import Link
from paretoscope.ui.registry import PAGES_WITH_SCENES, Page
from paretoscope.ui.study import FULL_VIEW, Step

# These say where in a tour an address was copied, and nothing about its picture.
TOUR_PARAMETERS = ("tour", "stop", "present")


@dataclass(frozen=True)
class Stop:
    """One picture of a lecture. The fields are the keys of a tour's file."""

    link: str
    say: str = ""
    title: str = ""
    controls: tuple[str, ...] | None = None
    figures: tuple[str, ...] | None = None
    play: str = ""
    range: tuple[float, float] | None = None
    table: tuple[str, ...] = ()
    example: str = ""
    """The built-in table to show if the stop names no table and the visitor has uploaded none."""
    upload: bool = False
    """Whether a lesson's step shows the visitor's table, if there is one, in place of its example."""
    cells: tuple[Edit, ...] = ()
    """What was typed into the table, which a link does not hold."""
    files: tuple[File, ...] = field(default=(), repr=False)
    """The content of `table`, where it has been read or uploaded."""

    @property
    def page(self) -> Page:
        """The page that the link names. What precedes its name, such as a host, is ignored."""
        name = urlsplit(self.link).path.rstrip("/").rpartition("/")[2]
        for page in PAGES_WITH_SCENES:
            if page.path == name:
                return page
        known = ", ".join(f"/{page.path}" for page in PAGES_WITH_SCENES)
        raise InputError(
            f"There is no picture at {quoted(self.link)}. A link begins with one of {known}."
        )

    @property
    def parameters(self) -> Link:
        found = parse_qs(urlsplit(self.link).query)
        return {key: texts for key, texts in found.items() if key not in TOUR_PARAMETERS}

    @property
    def linked_files(self) -> list[str]:
        """The names of the uploads that the link was made with."""
        keys = ("table", "data", "target_data")
        return [texts[-1] for key in keys if (texts := self.parameters.get(key))]

    @property
    def step(self) -> Step | None:
        """The step of a lesson that the link opens, or None for a full view, as in the app."""
        lesson, parameters = self.page.lesson, self.parameters
        if lesson is None:
            return None
        key = parameters.get("lesson", [FULL_VIEW if parameters else lesson.steps[0].key])[-1]
        if key == FULL_VIEW:
            return None
        index = lesson.index_of(key)
        if index is None:
            keys = ", ".join(lesson.scenes)
            raise InputError(f"This page's lesson has no step {quoted(key)}. Its steps are {keys}.")
        return lesson.steps[index]

    def with_settings(self, settings: Link) -> "Stop":
        """The same step or view, with these parameters in place of its own of the same names."""
        view = {"lesson": [self.step.key]} if self.step else {}
        query = urlencode({**view, **self.parameters, **settings}, doseq=True)
        return replace(self, link=f"/{self.page.path}?{query}".removesuffix("?"))

    @property
    def heading(self) -> str:
        """The `title`, or else that of the step or the page."""
        return self.title or (self.step or self.page).title


@dataclass(frozen=True)
class Tour:
    title: str = "My tour"
    stops: tuple[Stop, ...] = ()
