"""One or two files → the rows of all environments, before any column has a role."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.invariance.models import default_scm
from paretoscope.core.phrases import named, quoted
from paretoscope.core.tables import Source, TypedFrame, find_column, read_frame

EXAMPLE_SOURCE_SHIFTS = (0, 0.5, 1)
EXAMPLE_TARGET_SHIFT = 7
_EXAMPLE_ROWS = 1500


@dataclass(frozen=True, eq=False)
class Data:
    """With two files, the last `target_rows` rows of `frame` are the target file's."""

    frame: TypedFrame
    target_rows: int = 0

    @property
    def columns(self) -> list[str]:
        return list(self.frame.text.columns)

    @property
    def numeric(self) -> list[str]:
        return list(self.frame.numbers.columns)

    @property
    def source_file(self) -> slice:
        """The rows of the first file, or of the only one."""
        return slice(len(self.frame.text) - self.target_rows)

    def labels(self, column: str) -> pd.Series:
        """A column of the first file as names of environments; empty where there is none."""
        return self.frame.text[column].iloc[self.source_file].fillna("").str.strip()

    def environments(self, column: str) -> list[str]:
        """The different names in a column, in the file's order."""
        return [name for name in self.labels(column).unique().tolist() if name]


def read_data(source: Source, *, target: Source | None = None) -> Data:
    """Read one file with an environment column, or a source file and a target file."""
    if target is None:
        return Data(read_frame(source))
    return join(_read(source, "source"), _read(target, "target"))


def _read(file: Source, role: str) -> TypedFrame:
    try:
        return read_frame(file)
    except InputError as error:
        raise InputError(f"In the {role} file: {error}") from None


def join(source: TypedFrame, target: TypedFrame) -> Data:
    """Match the two files' columns by name. Numbers that only one of them has cannot be used."""
    twins = {}
    for name in source.numbers.columns:
        try:
            twin = find_column(target, name)
        except InputError:
            continue
        if twin in target.numbers and (twin == name or twin not in source.numbers):
            twins[name] = twin
    if len(twins) < 2:
        raise InputError(
            "The two files must share a response and a feature, as columns of numbers with the "
            f"same headers. The source has {named(source.numbers.columns)}; the target has "
            f"{named(target.numbers.columns)}."
        )
    theirs = target.numbers[list(twins.values())].set_axis(list(twins), axis=1)
    numbers = pd.concat([source.numbers[list(twins)], theirs], ignore_index=True)
    notes = list(dict.fromkeys([*source.notes, *target.notes]))
    alone = [name for name in source.numbers.columns if name not in twins]
    alone += [name for name in target.numbers.columns if name not in twins.values()]
    if alone:
        notes.append(f"Left out, as numbers in one of the two files only: {named(alone)}.")
    if unlike := [a for a, b in twins.items() if source.symbols.get(a) != target.symbols.get(b)]:
        notes.append(f"The files write {named(unlike)} with different signs; check the units.")
    own_name = {twin: name for name, twin in twins.items()}
    unreadable = source.unreadable | {
        (-line, own_name[name]): cell
        for (line, name), cell in target.unreadable.items()
        if name in own_name
    }
    text = source.text.reset_index(drop=True).reindex(numbers.index)
    return Data(TypedFrame(text, numbers, unreadable, source.symbols, notes), len(theirs))


def unreadable_notes(data: Data, columns: list[str]) -> list[str]:
    """What became of text among the numbers of these columns."""
    cells = {at: cell for at, cell in data.frame.unreadable.items() if at[1] in columns}
    if not cells:
        return []
    counts = Counter(name for _, name in cells)
    return [
        f"Text among the numbers of {named(counts)} counts as a gap "
        f"({len(cells):,} in all, such as {quoted(next(iter(cells.values())))})."
    ]


def example_csv() -> bytes:
    """Three source environments and a far target, drawn from the default causal model."""
    scm, rng, parts = default_scm(), np.random.default_rng(0), []
    for shift in (*EXAMPLE_SOURCE_SHIFTS, EXAMPLE_TARGET_SHIFT):
        features, response = scm.sample(_EXAMPLE_ROWS, shift, rng)
        part = pd.DataFrame(features, columns=list(scm.features)).assign(Y=response)
        part.insert(0, "environment", f"shift {shift}")
        parts.append(part.round(4))
    return pd.concat(parts).to_csv(index=False).encode()
