"""How a data page takes in files, answers and links. Nothing here uses Streamlit.

Whatever fails, the previous data stays and the problem is remembered until the page shows it. A link
cannot carry a file, so one that names a file waits until that file is uploaded.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Generic, Protocol, Self, TypeVar

from paretoscope.core import InputError
from paretoscope.core.notes import Note, Option
from paretoscope.core.phrases import quoted
from paretoscope.core.tables import File

from .inputs import Answer, Inputs, Link, without


def name_of(files: Sequence[File]) -> str:
    """What messages and links call some uploaded files. The order of the later ones does not matter."""
    return files[0].name if len(files) == 1 else f"{files[0].name} and {len(files) - 1:,} more"


def named_apart(files: Sequence[File]) -> list[File]:
    """The files with a number in each repeated name. A browser drops the folders that told them apart.

    >>> [file.name for file in named_apart([File("r.csv", b"a"), File("r.csv", b"b")])]
    ['r.csv', 'r-2.csv']
    """
    taken, named = {file.name for file in files}, dict[str, File]()
    for file in files:
        name = file.name
        if name in named:
            end = len(name.removesuffix(".gz")) - len(file.path.suffix)
            numbered = (f"{file.name[:end]}-{number}{file.name[end:]}" for number in count(2))
            taken.add(name := next(one for one in numbered if one not in taken))
        named[name] = replace(file, name=name)
    return list(named.values())


class Linkable(Protocol):
    """Data whose choices can be written into a link and read back from one."""

    @property
    def example_key(self) -> str | None:
        """Which example it is, or None for the visitor's own."""

    @classmethod
    def example(cls, key: str) -> Self: ...

    @classmethod
    def from_inputs(cls, inputs: Inputs) -> Self: ...

    def link(self) -> Link: ...

    def follow(self, link: Link) -> Self: ...

    def inputs(self) -> Inputs: ...

    def under(self, inputs: Inputs) -> Self:
        """The same files with just these options and cells, as far as they fit."""

    def answered(self, question: Note, option: Option) -> Self: ...


Data = TypeVar("Data", bound=Linkable)


@dataclass
class Intake(Generic[Data]):
    """One visitor's data of one kind. It is kept apart from the widgets, which forget.

    Her own data and each example lie side by side, under their `example_key`, so that a look at
    one costs nothing that she has done on another.
    """

    kind: type[Data]
    noun: str
    """What messages call the data."""
    file_parameters: Sequence[str]
    """The URL parameters that name files, with the main file's first."""
    default: str
    """The example that is shown at first."""
    link_failure: str = ""
    """The words that precede the reason why a link does not fit the data."""
    losses: list[str] = field(default_factory=list)
    """A sentence is added for each file or link that takes the place of some of her work."""
    kept: dict[str | None, Data] = field(default_factory=dict)
    given: dict[str | None, list[Answer]] = field(default_factory=dict)
    preferred: list[str | None] = field(default_factory=list)
    """Its last entry is what to show where a link names nothing."""
    problem: str = ""
    awaited_link: Link = field(default_factory=dict)
    """A link that names files which have not been uploaded yet."""
    shown: str | None = field(init=False)

    def __post_init__(self) -> None:
        self.shown = self.default

    @property
    def data(self) -> Data:
        if self.shown not in self.kept:
            self.kept[self.shown] = self.kind.example(self.shown or self.default)
        return self.kept[self.shown]

    @data.setter
    def data(self, new: Data) -> None:
        self.kept[new.example_key] = new
        self.choose(new.example_key)

    @property
    def own(self) -> Data | None:
        return self.kept.get(None)

    def choose(self, key: str | None) -> None:
        """Show that example or her own data, also on other pages."""
        self.shown, self.preferred = key, [key]

    def restore(self, key: str | None, data: Data | None, answers: list[Answer]) -> None:
        """Put stored data in its place, or with None empty that place."""
        self.kept.pop(key, None)
        self.given[key] = answers
        if data:
            self.kept[key] = data
        elif key is None and None in (self.shown, *self.preferred):
            self.show_work()

    def show_work(self) -> None:
        """Show her own data, or else an example on which she has results or typed cells."""
        keys = [key for key in (None, *self.kept) if self._holds_more_than_a_link(key)]
        self.shown, self.preferred, self.awaited_link = [*keys, self.default][0], keys[:1], {}

    def adopt(self, make: Callable[[], Data], *, before: str = "", after: str = "") -> bool:
        """Make the result of `make` the current data, and return whether that worked.

        If it raises InputError, the problem is its message between `before` and `after`.
        """
        try:
            self.data = make()
        except InputError as error:
            self.problem = f"{before}{str(error).removeprefix(before)}{after}"
            return False
        return True

    def adopt_file(self, name: str, read: Callable[[], Data]) -> bool:
        """Like `adopt`, for data that `read` takes from the file of this name."""
        reassurance, old = f" The previous {self.noun} is still shown.", self.own
        is_read = self.adopt(read, before=f"{name}: ", after=reassurance)
        if is_read and old and self._loses(old, self.data):
            self.losses.append(f"{quoted(name)} has replaced work on your previous {self.noun}.")
        return is_read

    def adopt_reading(self, make: Callable[[], Data]) -> bool:
        """Like `adopt`, for another reading of the same files, which results and cells may not fit."""
        old = self.data
        is_read = self.adopt(make)
        if _drops_cells_or_files(old, self.data):
            self.losses.append("Some of your results or typed cells do not fit this reading.")
        return is_read

    def answer(self, question: Note, option: Option) -> None:
        before = self.data.inputs()
        if self.adopt_reading(lambda: self.data.answered(question, option)):
            answer = Answer.between(question.text, option.label, before, self.data.inputs())
            given, effect = self.given.get(self.shown, ()), (answer.mark, answer.cells)
            others = [old for old in given if (old.mark, old.cells) != effect]
            self.given[self.shown] = [*others, answer]

    def answers(self, data: Data | None = None) -> list[Answer]:
        """The answers that still stand, for the current data or for this."""
        data = data or self.data
        given = self.given.get(data.example_key, ())
        return [one for one in given if one.stands_in(data.inputs())]

    def take_back(self, answer: Answer) -> None:
        """Undo an answer, so that its question is asked again, and those that depend on it."""
        if answer in (given := self.answers()):
            inputs = self.data.inputs()
            for one in reversed(given[given.index(answer) :] if answer.is_on_layout else [answer]):
                inputs = one.taken_back(inputs)
            (self.adopt if answer.cells else self.adopt_reading)(lambda: self.data.under(inputs))

    def take_problem(self) -> str:
        """The last problem, if any. Each is reported once."""
        problem, self.problem = self.problem, ""
        return problem

    def follow(self, link: Link, example: str | None = None, *, is_outdated: bool = False) -> bool:
        """Show the data that a link names, with its choices. Return False if it has to wait for files.

        `example` is the one that the link is about, if any. If the link `is_outdated`, as that of a
        reloaded page may be, the choices stay as she last made them.
        """
        if self.file_parameters[0] in link:
            if not self._has_files(link, self.file_parameters):
                self.awaited_link = dict(link)
                return False
            self.choose(None)
        elif example and not self.own:
            self.choose(example)
        elif example or self.preferred:
            self.shown = example or self.preferred[-1]
        if not link or (is_outdated and self._holds_more_than_a_link(self.shown)):
            return True
        is_worked_on, old = self.shown in self.kept, self.data
        try:
            new = self.kept[self.shown] = old.follow(link)
        except InputError as error:
            self.problem = f"{self.link_failure}{error}"
            return True
        if is_worked_on and self._loses(old, new):
            self.losses.append(f"This link has changed your settings for the {self.noun}.")
        return True

    def take_ready_link(self) -> Link:
        """After an upload: the awaited link if all its files are here, and otherwise an empty one.

        The link goes on waiting only if the main file is the one that it names.
        """
        link = self.awaited_link
        if self._has_files(link, self.file_parameters):
            self.awaited_link = {}
            return link
        if not self._has_files(link, self.file_parameters[:1]):
            self.awaited_link = {}
        return {}

    def awaited_files(self) -> list[str]:
        """The names of the files in the awaited link."""
        link = self.awaited_link
        return [link[key][-1] for key in self.file_parameters if key in link]

    def link(self) -> Link:
        """The data's URL parameters. An awaited link stays in the address, to survive a reload."""
        return self.awaited_link or self.data.link()

    def _has_files(self, link: Link, parameters: Sequence[str]) -> bool:
        own = self.own.link() if self.own else {}
        return all(link.get(key, [])[-1:] == own.get(key, []) for key in parameters)

    def _holds_more_than_a_link(self, key: str | None) -> bool:
        inputs = self.kept[key].inputs() if key in self.kept else Inputs({})
        return bool(inputs.files or inputs.cells)

    def _loses(self, old: Data, new: Data) -> bool:
        """Whether `old` has settings, cells or further files that `new` lacks."""
        settings = without(old.link(), new.link()).keys() - {self.file_parameters[0], "missing"}
        return bool(settings) or _drops_cells_or_files(old, new)


def _drops_cells_or_files(old: Linkable, new: Linkable) -> bool:
    before, after = old.inputs(), new.inputs()
    return bool(set(before.cells) - set(after.cells) or before.files.keys() - after.files.keys())
