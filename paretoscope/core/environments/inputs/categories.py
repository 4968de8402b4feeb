"""A column of categories as terms of 0 and 1."""

import pandas as pd

from paretoscope.core.arrays import Floats, Mask

from .notes import Categories, ColumnNote, Finding, Note
from .terms import Term, category_keys

_MIN_SOURCE_ROWS = 3


def category_terms(
    column: str, cells: pd.Series, is_target: Mask, notes: list[Note]
) -> dict[Term, Floats]:
    """A term for each category but the source's commonest, which is the baseline.

    `cells` has no gaps. What was done is added to `notes`.
    """
    keys = category_keys(cells).to_numpy(str)
    spellings = cells.astype("str").groupby(keys).min()
    counts = pd.Series(keys[~is_target]).value_counts().reindex(spellings.index, fill_value=0)
    rare = counts.index[counts < _MIN_SOURCE_ROWS]
    if pd.Series(keys[is_target]).isin(rare).mean() > 0.5:
        notes.append(ColumnNote(Finding.OTHER_CATEGORIES, (column,)))
        return {}
    baseline = str(counts.idxmax())
    notes.append(Categories(column, spellings[baseline], tuple(spellings[rare])))
    return {
        Term(column, spellings[key]): (keys == key).astype(float)
        for key in counts.index.drop([baseline, *rare])
    }
