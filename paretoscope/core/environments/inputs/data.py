"""The rows of all environments, read from one or two files, before any column has a role."""

from dataclasses import dataclass

import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import named
from paretoscope.core.tables import Source, TypedFrame, find_column, read_frame

from .notes import column_notes
from .totals import without_totals

DataSource = Source | pd.DataFrame


@dataclass(frozen=True, eq=False)
class Data:
    """The cells of one file, or of a source file followed by a target file."""

    frame: TypedFrame
    target_rows: int = 0
    """How many rows at the end of `frame` are the target file's. It is 0 if there is one file."""

    @classmethod
    def of(cls, frame: TypedFrame) -> "Data":
        """The rows of one file."""
        return cls(without_totals(frame))

    @property
    def columns(self) -> list[str]:
        return list(self.frame.text.columns)

    @property
    def numeric(self) -> list[str]:
        """The columns that hold numbers."""
        return list(self.frame.numbers.columns)

    @property
    def source_file(self) -> slice:
        """The rows of the first file, or of the only one."""
        return slice(len(self.frame.text) - self.target_rows)

    def labels(self, column: str) -> pd.Series:
        """A `column` of the first file as names of environments, with "" for an empty cell."""
        return self.frame.text[column].iloc[self.source_file].fillna("").str.strip()

    def environments(self, column: str) -> list[str]:
        """The different names in `column`, in the file's order."""
        return [name for name in self.labels(column).unique().tolist() if name]


def read_data(
    source: DataSource, *, target: DataSource | None = None, encoding: str | None = None
) -> Data:
    """Read regression data from paths, bytes or DataFrames.

    `source` is a file with a column that names the environments. If `target` is given, that file
    holds the target's rows, and all of `source` is the source. `encoding` names the text
    encoding of both files, and by default is detected for each.
    """
    if target is None:
        return Data.of(read_frame(source, encoding=encoding))
    return join(_read(source, "source", encoding), _read(target, "target", encoding))


def _read(file: DataSource, role: str, encoding: str | None) -> TypedFrame:
    try:
        return read_frame(file, encoding=encoding)
    except InputError as error:
        raise InputError(f"In the {role} file: {error}") from None


def join(source: TypedFrame, target: TypedFrame) -> Data:
    """Put the rows of `target` below those of `source`, matching their columns by name.

    A column that only one of the two has cannot be a feature.
    """
    source, target = without_totals(source), without_totals(target)
    all_matches = _match_columns(source, target)
    matches = {name: match for name, match in all_matches.items() if name in source.numbers}
    if not matches or len(all_matches) < 2:
        raise InputError(
            "The two files must share a response and a feature, as columns with the same "
            f"headers. The source has {named(source.text.columns)}; the target has "
            f"{named(target.text.columns)}."
        )
    shared = list(matches)
    target_numbers = target.numbers[list(matches.values())].set_axis(shared, axis=1)
    numbers = pd.concat([source.numbers[shared], target_numbers], ignore_index=True)
    target_text = target.text[list(all_matches.values())].set_axis(list(all_matches), axis=1)

    # The target's lines get negative numbers, which keeps them apart from the source's.
    source_names = {in_target: in_source for in_source, in_target in matches.items()}
    unreadable = source.unreadable | {
        (-line, source_names[name]): cell
        for (line, name), cell in target.unreadable.items()
        if name in source_names
    }
    unmatched = [name for name in source.numbers.columns if name not in matches]
    unmatched += [name for name in target.numbers.columns if name not in source_names]
    other_units = [
        name for name in shared if source.symbols.get(name) != target.symbols.get(matches[name])
    ]
    notes = [*source.notes, *target.notes, *column_notes("in-one-file", unmatched)]
    notes += column_notes("units-differ", other_units, is_doubt=True)
    text = pd.concat([source.text, target_text], ignore_index=True)
    return Data(TypedFrame(text, numbers, unreadable, source.symbols, notes), len(target_numbers))


def _match_columns(source: TypedFrame, target: TypedFrame) -> dict[str, str]:
    """The target's name for each column that holds numbers in both files, or text in both."""
    matches = {}
    for name in source.text.columns:
        try:
            match = find_column(target, name)
        except InputError:
            continue
        # A loose match, such as "A" for "a", must not take a column that has an exact one.
        is_taken = match != name and match in source.text
        if (match in target.numbers) == (name in source.numbers) and not is_taken:
            matches[name] = match
    return matches
