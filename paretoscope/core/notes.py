"""What was guessed, done or noticed in reading a user's data: one record, whoever raises it.

A note that may mean a wrong answer is a *doubt*. A doubt with options to choose from is a *question*.
Code tells notes apart by their `kind` and `subject`, and never by their words.
"""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True)
class Edit:
    """The `text` typed into the cell of a `model` and a `column`. An unknown model becomes a new row."""

    model: str
    column: str
    text: str


@dataclass(frozen=True)
class Option:
    """One answer to a question, as plain values that say what to change in the reading that was taken."""

    label: str
    """A few words for a button, such as "Lower is better"."""
    higher: tuple[str, ...] = ()
    lower: tuple[str, ...] = ()
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    """With `add`, the columns to take among the benchmarks and to take out of them."""
    exclude: tuple[str, ...] = ()
    """The models to rule out."""
    edits: tuple[Edit, ...] = ()
    read_options: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Keywords for the function that raised the question: `read_table`, `read_items` or `fit_target`."""


@dataclass(frozen=True)
class Note:
    """One thing that the user should know about their data.

    Attributes
    ----------
    kind
        What it is about, such as "layout" or "summary-rows".
    text
        Its words. Those of a question ask it.
    subject
        The names of the columns, models or files that it concerns, where it names any.
    doubt
        If it may mean a wrong answer, a sentence that says what was taken. Otherwise it is empty.
    options
        The possible answers. The first is the choice that was taken.
    key
        Names a question in a link or a stored answer, and is the same whenever the same data is read.
        It is the `kind`, unless there can be several questions of that kind. That of a question
        about cells has their checksum, so that its answer settles nothing about other cells.
    """

    kind: str
    text: str
    subject: tuple[str, ...] = ()
    doubt: str = ""
    options: tuple[Option, ...] = ()
    key: str = ""

    def __post_init__(self) -> None:
        key = self.key or self.kind
        cells = [(e.model, e.column, e.text) for option in self.options for e in option.edits]
        if cells and ":" not in key:  # A copy keeps the checksum that it has.
            key += f":{zlib.crc32(json.dumps(cells).encode()):08x}"
        object.__setattr__(self, "key", key)

    def __str__(self) -> str:
        """The note as a statement."""
        return self.doubt or self.text

    def to_dict(self) -> dict[str, Any]:
        """The note as JSON has it. An option lists only what it changes."""
        record = asdict(self)
        options = [{k: v for k, v in option.items() if v} for option in record["options"]]
        return _with_lists(record | {"options": options})


class Notes(list[Note]):
    """The notes that a step collects as it goes."""

    def add(self, kind: str, text: str, subject: Iterable[str] = ()) -> None:
        """Add a note that needs no checking."""
        self.append(Note(kind, text, tuple(subject)))

    def doubt(self, kind: str, text: str, subject: Iterable[str] = ()) -> None:
        """Add a note that may mean a wrong answer."""
        self.append(Note(kind, text, tuple(subject), doubt=text))


class HasNotes:
    """A result with `note_records`, from which its sentences and its questions follow."""

    note_records: Sequence[Note]

    @property
    def notes(self) -> list[str]:
        """Every note as a sentence, the doubts first."""
        return sentences(self.note_records)

    @property
    def doubts(self) -> list[str]:
        """Those of the `notes` that may mean a wrong answer, and so belong before any result."""
        return sentences(note for note in self.note_records if note.doubt)

    @property
    def questions(self) -> list[Note]:
        """The doubts that can be settled by choosing among a few options."""
        return [note for note in self.note_records if note.options]


def sentences(notes: Iterable[Note]) -> list[str]:
    """The `notes` as statements, each once and the doubts first.

    >>> sentences([Note("a", "Done."), Note("b", "Was it so?", doubt="Taken so."), Note("a", "Done.")])
    ['Taken so.', 'Done.']
    """
    return list(dict.fromkeys(map(str, sorted(notes, key=lambda note: not note.doubt))))


def _with_lists(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_lists(inner) for key, inner in value.items()}
    return list(map(_with_lists, value)) if isinstance(value, tuple | list) else value
