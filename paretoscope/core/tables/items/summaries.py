"""Set aside what stands among the items but is none: totals, accuracies, costs and the like.

A name alone would drop a question on the cost of living, and the numbers alone a very hard item,
so the less a name says, the more its numbers have to.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import named

from .vocabulary import COST_WORD, SUMMARY, SUMMARY_WORD, which_say

# A summary under a name that we do not know is looked for this near to the first or last item.
_EDGE_ITEMS = 8
# Fewer items than this do not show what scale the results are on.
_MIN_ITEMS = 4
_MAX_RATING = 10
# How many times the items' range a value must lie beyond it, with a telling name and without.
_FAR_WITH_NAME = 3
_FAR_WITHOUT_NAME = 20
_ROUNDING = 0.0051


@dataclass(frozen=True)
class _Scale:
    """The range of the items' results. `is_discrete` means right or wrong, or whole ratings."""

    low: float
    high: float
    is_discrete: bool

    def fits(self, values: Floats) -> Mask:
        """Which columns of `values` hold nothing but the marks of a discrete scale."""
        top = 1 if self.high <= 1 else _MAX_RATING
        is_mark = (values == values.round()) & (values >= min(self.low, 0)) & (values <= top)
        return np.asarray((is_mark | np.isnan(values)).all(axis=0) & self.is_discrete)

    def is_far(self, values: Floats, ranges: float) -> Mask:
        """Which columns of `values` lie mostly beyond the range, by this many times its size."""
        margin = ranges * (max(self.high - self.low, abs(self.high), abs(self.low)) or 1)
        beyond = (values > self.high + margin) | (values < self.low - margin)
        return np.asarray(2 * beyond.sum(axis=0) > (~np.isnan(values)).sum(axis=0))


def find_summaries(cells: pd.DataFrame, notes: Notes) -> Mask:
    """Mark the columns of `cells`, models × items in the file's order, that are not items.

    They are named in `notes`, as doubts if the names or the numbers alone had to decide.
    """
    names, values = cells.columns.tolist(), cells.to_numpy()
    is_named = which_say(SUMMARY, names)
    is_hinted = which_say(SUMMARY_WORD, names, whole=False) & ~is_named
    is_odd = _odd_names_at_the_edges(names) & ~is_named & ~is_hinted
    suspects = is_named | is_hinted | is_odd
    if not suspects.any():
        return suspects
    is_filled = ~np.isnan(values).all(axis=0)
    reference = _reference(names, is_filled & ~is_named, suspects)
    if not reference.any():
        notes.add(
            "summary-columns",
            f"Skipped as a summary or a cost, not an item: {named(cells.columns[is_named])}.",
            cells.columns[is_named],
        )
        return is_named
    scale = _scale_of(values[:, reference])
    is_shown = reference.sum() >= _MIN_ITEMS

    fits, is_off, is_far, is_total = np.zeros((4, len(names)), bool)
    own = values[:, suspects]
    fits[suspects] = scale.fits(own)
    is_off[suspects] = scale.is_far(own, _FAR_WITH_NAME)
    is_off |= suspects & ~fits & (scale.is_discrete and is_shown)
    is_far[suspects] = scale.is_far(own, _FAR_WITH_NAME if scale.is_discrete else _FAR_WITHOUT_NAME)
    is_total[suspects] = _are_totals(values, ~is_named & ~is_off, suspects)

    # By chance, a real item can equal the mean of a few others, or of a model or two.
    is_proven = is_total & ~fits & is_shown & (is_off | ((~np.isnan(values)).sum(axis=0) > 2))
    sure = (is_named & (is_total | is_off | ~is_filled)) | (is_hinted & is_off) | is_proven
    by_name = is_named & ~sure & ~(fits & is_shown)
    by_scale = is_odd & is_far & is_shown & ~sure
    if sure.any():
        notes.add(
            "summary-columns",
            f"Skipped as a summary or a cost, not an item: {named(cells.columns[sure])}.",
            cells.columns[sure],
        )
    if by_name.any():
        notes.doubt(
            "summary-columns",
            f"Skipped as a summary or a cost by its name alone: {named(cells.columns[by_name])}. "
            "If it is an item, rename it.",
            cells.columns[by_name],
        )
    if by_scale.any():
        notes.doubt(
            "summary-columns",
            f"Skipped for being far off the scale of the items: {named(cells.columns[by_scale])}. "
            "If it is an item, start its name with “item”.",
            cells.columns[by_scale],
        )
    if (kept := is_named & ~sure & ~by_name).any():
        notes.doubt(
            "summary-columns",
            f"Read as an item, though named like a summary or a cost: {named(cells.columns[kept])}. "
            "If it is no item, remove it.",
            cells.columns[kept],
        )
    return np.asarray(sure | by_name | by_scale)


def _odd_names_at_the_edges(names: list[str]) -> Mask:
    """Mark the first and last names that are not one of a series, as q40 is beside q39."""
    is_odd = np.zeros(len(names), bool)
    edge = min(_EDGE_ITEMS, len(names) // _MIN_ITEMS)
    places = np.r_[: 2 * edge, len(names) - 2 * edge : len(names)]
    near = pa.array([names[at] for at in places], pa.string())
    stems = pc.replace_substring_regex(near, r"\d+", "0").to_pylist()
    for at, stem in zip(places, stems, strict=True):
        is_item = stems.count(stem) > 1 or stem == "0" or stem.lower().startswith("item")
        is_odd[at] = not is_item and not edge <= at < len(names) - edge
    return is_odd


def _reference(names: list[str], candidates: Mask, suspects: Mask) -> Mask:
    """The `candidates` that set the scale: the least suspect that are still a fair share of them."""
    if _MIN_ITEMS * (candidates & ~suspects).sum() >= candidates.sum():
        return candidates & ~suspects
    no_costs = candidates & ~which_say(COST_WORD, names, whole=False)
    return no_costs if _MIN_ITEMS * no_costs.sum() >= candidates.sum() else candidates


def _scale_of(values: Floats) -> _Scale:
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    is_small = max(high, -low) <= _MAX_RATING
    return _Scale(
        low, high, is_small and bool(((values == values.round()) | np.isnan(values)).all())
    )


def _are_totals(values: Floats, pool: Mask, suspects: Mask) -> Mask:
    """Which `suspects` equal, for every model, the mean or the sum of the other items of `pool`."""
    items, own = values[:, pool], values[:, suspects]
    is_given = ~np.isnan(own)
    is_counted = is_given & pool[suspects]
    sums = np.nansum(items, axis=1, keepdims=True) - np.where(is_counted, own, 0)
    counts = (~np.isnan(items)).sum(axis=1, keepdims=True) - is_counted
    means = sums / np.maximum(counts, 1)
    # A mean may count the gaps as failures.
    means_of_all = sums / np.maximum(counts.max(axis=0), 1)
    # Where a model's results hardly differ, every item is close to their mean.
    ranges = np.fmax.reduce(items, axis=1, initial=-np.inf) - np.fmin.reduce(
        items, axis=1, initial=np.inf
    )
    slack = np.clip(ranges / 100, 0, _ROUNDING)[:, None] + 1e-9 * np.abs(own)
    totals = [(sums, 1), (means, 1), (means, 100), (means_of_all, 1), (means_of_all, 100)]
    agree = [
        ((np.abs(own - factor * total) <= factor * slack) | ~is_given).all(axis=0)
        for total, factor in totals
    ]
    return np.asarray(np.any(agree, axis=0) & is_given.any(axis=0))
