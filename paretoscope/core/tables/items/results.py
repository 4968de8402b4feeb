"""What `read_items` takes, returns and raises."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError
from paretoscope.core.notes import HasNotes, Note
from paretoscope.core.tables.formats import Sources

HOW_TO_GIVE_RESULTS = (
    "Give a row a model and a column an item, or the columns model, item and score, with numbers, "
    "true/false or pass/fail in the cells."
)


class NoResults(InputError):
    """No model has been run on any item yet, as in a template that is still to be filled in."""

    def __init__(self, message: str = f"There are no results yet. {HOW_TO_GIVE_RESULTS}") -> None:
        super().__init__(message)


@dataclass(frozen=True, eq=False)
class ItemResults(HasNotes):
    r"""The results of models on single items, as `read_items` returns them.

    Attributes
    ----------
    names, items
        The models and the items that have a result, each sorted by name.
    scores
        The results as written, models × items, with NaN in the gaps. The array is read-only.
    higher_is_better, reason
        The guessed direction, and the ground for it in words.
    layout
        "rows" or "columns" (of models), or "long".
    note_records
        Every guess, as a `Note`. The sentences in `notes` and `doubts` follow from these.
    file_order
        The `items`, in the order in which the file first gives them.
    clusters
        The name of each item's cluster, indexed by `items`, or None if the items are not grouped.
    scorings
        The filters, metrics or scorers among which `scoring` can choose, if there are several.

    Examples
    --------
    >>> from paretoscope.core.tables import read_items
    >>> results = read_items(b"model,q2,q1\nA,1,0")
    >>> results.names, results.items, results.file_order, results.layout
    (('A',), ('q1', 'q2'), ('q2', 'q1'), 'rows')
    """

    names: tuple[str, ...]
    items: tuple[str, ...]
    scores: Floats
    higher_is_better: bool
    reason: str
    layout: str
    note_records: Sequence[Note] = ()
    file_order: tuple[str, ...] = ()
    clusters: pd.Series | None = None
    scorings: tuple[str, ...] = ()

    def in_file_order(self) -> pd.DataFrame:
        """The scores, models × items, with the items in the file's order."""
        frame = pd.DataFrame(self.scores, index=list(self.names), columns=list(self.items))
        return frame[list(self.file_order or self.items)]


ItemSource = ItemResults | pd.DataFrame | Sources | Sequence[pd.DataFrame]
"""Results on single items: already read, or as one or more DataFrames, files, folders or archives."""

Clusters = str | Mapping[Any, Any] | Sequence[Any] | pd.Series | pd.Index | np.ndarray
"""A column's or row's name, a mapping from item to cluster, or the clusters in the file's order."""


def name_key(name: str) -> str:
    """Return `name` without its letter case and spaces, for matching it across files."""
    return "".join(name.casefold().split())
