"""A guess that could change the answer, put as a question with its possible answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Edit:
    """The `text` typed into the cell of a `model` and a `column`. An unknown model becomes a new row."""

    model: str
    column: str
    text: str


@dataclass(frozen=True)
class Option:
    """One answer to a question, as its changes to the table that was read."""

    label: str
    """A few words for a button, such as "Lower is better"."""
    higher: tuple[str, ...] = ()
    lower: tuple[str, ...] = ()
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    """With `add`, the columns to take among the benchmarks and to take out of them."""
    edits: tuple[Edit, ...] = ()
    read_options: Mapping[str, object] = field(default_factory=dict)
    """Keywords with which `read_table` is to read the file again."""


@dataclass(frozen=True)
class Question:
    """The first of the `options` is the reading that was taken, and so changes nothing."""

    key: str
    """Names the question in a link. The same file always gives the same key."""
    text: str
    doubt: str
    """The same as a statement of what was taken. It is among the table's doubts."""
    options: tuple[Option, ...]
    columns: tuple[str, ...] = ()
    """The columns that it is about. It is moot if none of them is, or could be, compared."""
