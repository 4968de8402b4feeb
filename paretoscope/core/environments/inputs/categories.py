"""A column of categories as terms of 0 and 1."""

import pandas as pd

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import named, quoted

from .notes import column_notes
from .terms import Term, category_keys

_MIN_SOURCE_ROWS = 3


def category_terms(
    column: str, cells: pd.Series, is_target: Mask, notes: Notes
) -> dict[Term, Floats]:
    """A term for each category but the source's commonest, which is the baseline.

    `cells` has no gaps. What was done is added to `notes`.
    """
    keys = category_keys(cells).to_numpy(str)
    spellings = cells.astype("str").groupby(keys).min()
    counts = pd.Series(keys[~is_target]).value_counts().reindex(spellings.index, fill_value=0)
    rare = counts.index[counts < _MIN_SOURCE_ROWS]
    if pd.Series(keys[is_target]).isin(rare).mean() > 0.5:
        notes += column_notes("other-categories", [column])
        return {}
    baseline = str(counts.idxmax())
    text = (
        f"{quoted(column)} holds categories, each measured against {quoted(spellings[baseline])}."
    )
    if len(rare):
        text += f" Too rare in the source, and so counted as that one: {named(spellings[rare])}."
    notes.add("categories", text, [column])
    return {
        Term(column, spellings[key]): (keys == key).astype(float)
        for key in counts.index.drop([baseline, *rare])
    }
