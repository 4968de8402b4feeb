"""How a data page takes in files, choices and links. Nothing here uses Streamlit.

Whatever fails, the previous data stays and the problem is remembered until the page shows it. A link
cannot carry a file, so one that names a file waits until that file is uploaded.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol, Self, TypeVar

from paretoscope.core import InputError
from paretoscope.core.notes import Note, Option
from paretoscope.core.tables import File

from .inputs import Answer, Inputs, Link, without


def name_of(files: Sequence[File]) -> str:
    """What messages and links call some uploaded files. The order of the later ones does not matter."""
    return files[0].name if len(files) == 1 else f"{files[0].name} and {len(files) - 1:,} more"


class Linkable(Protocol):
    """Data whose choices can be written into a link and read back from one."""

    def link(self) -> Link: ...

    def follow(self, link: Link) -> Self: ...

    def inputs(self) -> Inputs: ...

    def under(self, inputs: Inputs) -> Self:
        """The same files with just these options and cells, as far as they fit."""

    def answered(self, question: Note, option: Option) -> Self: ...


Data = TypeVar("Data", bound=Linkable)


@dataclass
class Intake(Generic[Data]):
    """One visitor's data of one kind. It is kept apart from the widgets, which forget."""

    data: Data
    noun: str
    """What messages call the data."""
    file_parameters: Sequence[str]
    """The URL parameters that name files, with the main file's first."""
    link_failure: str = ""
    """The words that precede the reason why a link does not fit the data."""
    problem: str = ""
    awaited_link: Link = field(default_factory=dict)
    """A link that names files which have not been uploaded yet."""
    _answers: list[Answer] = field(default_factory=list)

    def adopt(self, make: Callable[[], Data], *, before: str = "", after: str = "") -> bool:
        """Make the result of `make` the current data, and return whether that worked.

        If it raises InputError, the problem is its message between `before` and `after`.
        """
        try:
            self.data = make()
        except InputError as error:
            self.problem = f"{before}{error}{after}"
            return False
        return True

    def adopt_file(self, name: str, read: Callable[[], Data]) -> bool:
        """Like `adopt`, for data that `read` takes from the file of this name."""
        reassurance = f" The previous {self.noun} is still shown."
        return self.adopt(read, before=f"{name}: ", after=reassurance)

    def answer(self, question: Note, option: Option) -> None:
        before = self.data.inputs()
        if self.adopt(lambda: self.data.answered(question, option)):
            answer = Answer.between(question.text, option.label, before, self.data.inputs())
            self._answers = [old for old in self._answers if old.mark != answer.mark] + [answer]

    def answers(self) -> list[Answer]:
        """The answers that still stand."""
        link = self.data.inputs().link if self._answers else {}
        return [one for one in self._answers if one.mark and not without(one.mark, link)]

    def take_back(self, answer: Answer) -> None:
        """Undo an answer, so that its question is asked again."""
        if answer in self.answers():
            self.adopt(lambda: self.data.under(answer.taken_back(self.data.inputs())))

    def take_problem(self) -> str:
        """The last problem, if any. Each is reported once."""
        problem, self.problem = self.problem, ""
        return problem

    def follow(self, link: Link) -> bool:
        """Apply a link's choices. Return False if it has to wait for its files."""
        if self.file_parameters[0] in link and not self._has_files(link, self.file_parameters):
            self.awaited_link = link
            return False
        if link:
            self.adopt(lambda: self.data.follow(link), before=self.link_failure)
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
        own = self.data.link()
        return all(link.get(key, [])[-1:] == own.get(key, []) for key in parameters)
