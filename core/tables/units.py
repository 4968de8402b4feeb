"""Which unit each column is measured in, and which columns share one."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from .table import BenchmarkTable
from .vocabulary import stated_unit

_LIKE_MAGNITUDE = 5.0
_SMALL = 10


def share_a_unit(table: BenchmarkTable, columns: Sequence[str]) -> bool:
    """Whether a gap of 1 means the same in all of `columns`.

    It does when their units are known and equal, or all unknown and of like magnitude.
    """
    units = {table.columns[name].unit for name in columns}
    if units != {""}:
        return len(units) <= 1
    scores = table.scores[list(columns)]
    sizes = scores.abs().max()
    sizes = sizes[sizes > 0]
    if sizes.empty or sizes.max() / _LIKE_MAGNITUDE <= sizes.min():
        return True
    return bool(sizes.max() <= _SMALL and all(_is_whole(scores[name]) for name in scores))


def guess_units(
    scores: pd.DataFrame, roles: Mapping[str, str], symbols: Mapping[str, str]
) -> dict[str, str]:
    """Each column's unit: from its cells' sign, its header, or its range among its neighbours."""
    units, tops = {}, {}
    for name in scores.columns:
        unit = symbols.get(name, "").replace("%", "percent") or stated_unit(name, roles[name])
        if not unit and roles[name] in ("rank", "count", "date"):
            unit = roles[name]
        units[name] = unit
        if not unit and roles[name] in ("benchmark", "average", "mirror", "constant"):
            top = float(scores[name].max())
            if scores[name].min() >= 0 and top <= 100:
                tops[name] = top
    # A column that tops out at 4 is a hard benchmark beside percentages, and unknown otherwise.
    highest = max(tops.values(), default=0.0)
    percent = highest > _SMALL or "percent" in units.values()
    for name, top in tops.items():
        if top > 1 or (highest > 1 and _is_whole(scores[name])):
            units[name] = "percent" if percent else ""
        elif percent or not 1 < highest <= 2:
            units[name] = "fraction"
    return units


def _is_whole(column: pd.Series) -> bool:
    values = column.dropna().to_numpy(dtype=float)
    return bool((values == np.round(values)).all())
