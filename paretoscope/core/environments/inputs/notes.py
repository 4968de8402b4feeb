"""Records of what was done to the data or noticed in it. `note_text` has their sentences."""

from dataclasses import dataclass
from enum import Enum, auto


class Finding(Enum):
    """What is the matter with some columns."""

    # Columns with one of these are left out.
    IN_ONE_FILE = auto()
    NOT_NUMBERS = auto()
    IDENTIFIERS = auto()
    NAMES_ENVIRONMENTS = auto()
    OTHER_CATEGORIES = auto()
    MOSTLY_GAPS = auto()
    CONSTANT_IN_SOURCE = auto()
    COLLINEAR = auto()
    # Columns with one of these are kept.
    UNITS_DIFFER = auto()
    SKEWED = auto()
    CONSTANT_IN_TARGET = auto()
    EXACT_IN_TARGET = auto()


@dataclass(frozen=True)
class ColumnNote:
    finding: Finding
    columns: tuple[str, ...]


@dataclass(frozen=True)
class UnreadableCells:
    """Cells of text in columns of numbers, which count as gaps."""

    columns: tuple[str, ...]
    count: int
    example: str


@dataclass(frozen=True)
class Logarithms:
    columns: tuple[str, ...]
    includes_response: bool


@dataclass(frozen=True)
class RowsWithGaps:
    """`count` of the `total` rows are left out for a gap in one of `columns`."""

    columns: tuple[str, ...]
    count: int
    total: int
    in_target: int


@dataclass(frozen=True)
class RowsWithoutEnvironment:
    count: int


@dataclass(frozen=True)
class SummaryRows:
    """`count` rows with `labels` such as "Total" are left out."""

    labels: tuple[str, ...]
    count: int


@dataclass(frozen=True)
class WildValues:
    """`count` cells of a column have `values` far from the others, which lie from `low` to `high`."""

    column: str
    values: tuple[float, ...]
    count: int
    low: float
    high: float
    is_kept: bool


@dataclass(frozen=True)
class Categories:
    """A column's categories are measured against the `baseline`. The `rare` ones count as that."""

    column: str
    baseline: str
    rare: tuple[str, ...]


@dataclass(frozen=True)
class Screening:
    """Subsets are formed from only the `kept` ones of `total` features."""

    kept: tuple[str, ...]
    total: int


@dataclass(frozen=True)
class UntestedSources:
    """Source environments with too few rows for the invariance test."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class FewTargetRows:
    count: int


@dataclass(frozen=True)
class ReadingNote:
    """A remark on the file itself, which the table reader has already put into words."""

    text: str
    is_doubt: bool = False


Note = (
    ColumnNote
    | UnreadableCells
    | Logarithms
    | RowsWithGaps
    | RowsWithoutEnvironment
    | Screening
    | UntestedSources
    | SummaryRows
    | WildValues
    | Categories
    | FewTargetRows
    | ReadingNote
)


def is_doubt(note: Note) -> bool:
    """Whether the note may mean that a file was misread."""
    if isinstance(note, ColumnNote):
        return note.finding in (Finding.UNITS_DIFFER, Finding.EXACT_IN_TARGET)
    return isinstance(note, ReadingNote) and note.is_doubt


def column_notes(finding: Finding, columns: list[str]) -> list[Note]:
    """A list with one note on these columns, or an empty list if there are no columns."""
    return [ColumnNote(finding, tuple(columns))] if columns else []
