"""The records that `read_table` returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pandas as pd

from paretoscope.core.notes import HasNotes, Note, sentences

from .roles import Column
from .scales import are_comparable


@dataclass(frozen=True)
class Reading:
    """How a file was read. Passing its options back to `read_table` gives the same table.

    Attributes
    ----------
    form
        The format: "delimited", "xlsx", "json", "jsonl", "markdown", "latex", "html" or "aligned";
        or "dataframe".
    layout, header_row, sheet, model_column, benchmark_column, value_column, encoding
        The value that each of `read_table`'s options took, or None where it does not apply.
    sheets
        The names of a workbook's sheets or a document's tables.
    headers, value_columns
        The columns as the file has them, and those of them that could hold the scores.
    preview
        The file's first rows as text, each with the number that `header_row` would need to name it.
    is_plain
        Whether there was nothing to decide: one table, one row a model, and one header at the top.
    tool
        The tool that wrote the file, if it was recognised.
    files
        The files that were joined, if there were several.
    """

    form: str = "delimited"
    layout: str = "wide"
    header_row: int | None = None
    sheet: str | None = None
    model_column: str | None = None
    benchmark_column: str | None = None
    value_column: str | None = None
    sheets: tuple[str, ...] = ()
    headers: tuple[str, ...] = ()
    value_columns: tuple[str, ...] = ()
    preview: tuple[tuple[int, tuple[str, ...]], ...] = ()
    is_plain: bool = True
    encoding: str | None = None
    tool: str | None = None
    files: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class BenchmarkTable(HasNotes):
    """Scores of models on benchmarks, with every guess that was made in reading them.

    `read_table` makes one from a file. One made by hand needs only the first three parameters.

    Parameters
    ----------
    scores
        One row a model, under unique names, and every numeric column as written. A missing score
        is NaN, and none is infinite.
    higher_is_better
        Each column's direction. Higher is assumed for a column that is left out.
    benchmarks
        The columns on which models are compared by default.
    note_records
        Every guess, as a `Note`. The sentences in `notes` and `doubts`, and the `questions`, follow
        from these.
    columns
        Each numeric column's role and unit, with the reasons.
    model_column
        The header that the models' names came from.
    text_columns
        The headers that could serve as `model_column`.
    unreadable
        The text of each cell that is neither a finite number nor a mark for a missing one, by its
        model and column.
    details
        The models' text columns, such as a licence.
    reading
        The file's format and the options with which it was read.
    errors
        The standard errors of the scores, in their units. It has the index of `scores`, and only
        the columns that have any, with NaN where a score has none.
    run_times
        When each model was run, in seconds since 1970, where a tool's file says so.

    Examples
    --------
    >>> scores = pd.DataFrame({"accuracy": [80.0, 60.0]}, index=["A", "B"])
    >>> BenchmarkTable(scores, {"accuracy": True}, ["accuracy"]).columns["accuracy"].role
    'benchmark'
    """

    scores: pd.DataFrame
    higher_is_better: dict[str, bool]
    benchmarks: list[str]
    note_records: Sequence[Note] = ()
    columns: dict[str, Column] = field(default_factory=dict)
    model_column: str = ""
    text_columns: list[str] = field(default_factory=list)
    unreadable: dict[tuple[str, str], str] = field(default_factory=dict)
    details: pd.DataFrame = field(default_factory=pd.DataFrame)
    reading: Reading = field(default_factory=Reading)
    errors: pd.DataFrame = field(default_factory=pd.DataFrame)
    run_times: dict[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """Complete a table made by hand, so that every column has a record and a direction."""
        chosen = set(self.benchmarks)
        columns, directions = {}, {}
        for name in self.scores.columns:
            given = name in self.higher_is_better
            directions[name] = self.higher_is_better.get(name, True)
            columns[name] = self.columns.get(name) or Column(
                role="benchmark" if name in chosen else "other",
                reason="given" if name in chosen else "not among the given benchmarks",
                direction_reason="given" if given else "assumed",
                direction_assumed=not given,
            )
        object.__setattr__(self, "columns", columns)
        object.__setattr__(self, "higher_is_better", directions)
        # The errors follow the scores, also when `dataclasses.replace` adds or drops some.
        errors = self.errors[[name for name in self.errors.columns if name in columns]]
        if not errors.index.equals(self.scores.index):
            errors = errors.reindex(self.scores.index)
        object.__setattr__(self, "errors", errors.dropna(axis=1, how="all"))

    @property
    def join_notes(self) -> list[str]:
        """Those of the `notes` that say how several files were joined."""
        return sentences(note for note in self.note_records if note.kind == "join")


def share_a_unit(table: BenchmarkTable, columns: Sequence[str]) -> bool:
    """Whether a gap of 1 means the same in all of these `columns` of `table`.

    It does when their units are known and equal, or all unknown and of like magnitude.
    """
    return are_comparable(table.scores, {name: table.columns[name].unit for name in columns})
